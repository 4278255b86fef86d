# C11: Running needs two or more Move actions.
case: one action is a walk, and two a run
armies:
  red: {us: {type: sergeant, at: [2, 2]}, them: {type: sergeant, at: [6, 2]}}
  blue: {foe: {type: sergeant, at: [33, 35], acted: true}}
orders: {plans: {us: run to 2 30, them: run to 6 30}}
dice: [1, 3]
expect: {red: {us: {at: [2, 8]}, them: {at: [6, 14]}}}
