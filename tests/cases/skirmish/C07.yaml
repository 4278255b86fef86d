# C7: It is rolled as a d3 for the number of actions.
case: 1 and 2 give one, 3 and 4 two, 5 and 6 three
armies:
  red: {a: {type: sergeant, at: [2, 2]}, b: {type: sergeant, at: [6, 2]}, c: {type: sergeant, at: [10, 2]}, d: {type: sergeant, at: [14, 2]}, e: {type: sergeant, at: [18, 2]}, f: {type: sergeant, at: [22, 2]}}
  blue: {foe: {type: sergeant, at: [33, 35], acted: true}}
orders: {plans: {a: go to 2 30, b: go to 6 30, c: go to 10 30, d: go to 14 30, e: go to 18 30, f: go to 22 30}}
dice: [1, 2, 3, 4, 5, 6]
expect: {red: {a: {at: [2, 8]}, b: {at: [6, 8]}, c: {at: [10, 14]}, d: {at: [14, 14]}, e: {at: [18, 20]}, f: {at: [22, 20]}}}
