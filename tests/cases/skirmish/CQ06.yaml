# CQ6: Each Move action gives the full Move.
case: three
armies:
  red: {us: {type: man-at-arms, at: [10, 2]}}
  blue: {foe: {type: sergeant, at: [33, 35], acted: true}}
orders: {plans: {us: go to 10 30}}
dice: [5]
expect: {red: {us: {at: [10, 17]}}}
