# C67: A mounted knight moves 10 inches.
case: twice
armies:
  red: {us: {type: knight, at: [10, 2], mounted: true}}
  blue: {foe: {type: sergeant, at: [33, 35], acted: true}}
orders: {plans: {us: go to 10 30}}
dice: [1]
expect: {red: {us: {at: [10, 22]}}}
