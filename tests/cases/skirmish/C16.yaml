# C16: The standard move is 6 inches.
case: a sergeant
armies:
  red: {us: {type: sergeant, at: [10, 2]}}
  blue: {foe: {type: sergeant, at: [33, 35], acted: true}}
orders: {plans: {us: go to 10 30}}
dice: [1]
expect: {red: {us: {at: [10, 8]}}}
