# C8: Initiative modifies that number.
case: +1 and -1
types: {sluggard: {like: sergeant, initiative: -1}}
armies:
  red: {quick: {type: knight, at: [2, 2]}, slow: {type: sluggard, at: [6, 2]}}
  blue: {foe: {type: sergeant, at: [33, 35], acted: true}}
orders: {plans: {quick: go to 2 30, slow: go to 6 30}}
dice: [6, 6]
expect: {red: {quick: {at: [2, 22]}, slow: {at: [6, 14]}}}
