# C9: The number is never below 1.
case: a 1 at -1
types: {sluggard: {like: sergeant, initiative: -1}}
armies:
  red: {us: {type: sluggard, at: [6, 2]}}
  blue: {foe: {type: sergeant, at: [33, 35], acted: true}}
orders: {plans: {us: go to 6 30}}
dice: [1]
expect: {red: {us: {at: [6, 8]}}}
