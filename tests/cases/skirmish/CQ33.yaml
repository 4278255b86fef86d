# CQ33: A fleeing figure makes for its own edge, is struck as it leaves, still defends, and is
# lost but not killed.
case: off the table, and nobody tests
armies:
  red: {lord: {type: knight, at: [30, 20], acted: true}, us: {type: archer, at: [10, 4], fleeing: true}}
  blue: {foe: {type: sergeant, at: [33, 35], acted: true}}
orders: {}
dice: [1]
expect: {red: {us: {fled: true}}}
says: ['Red 1 of 2', fled]
---
case: Blue's runs north, after a parting blow
armies:
  red: {us: {type: sergeant, at: [10, 10], acted: true}}
  blue: {lord: {type: knight, at: [33, 35], acted: true}, foe: {type: sergeant, at: [10, 11], fleeing: true}}
orders: {}
dice: [1, 3, 3]
expect: {blue: {foe: {at: [10, 17]}}}
---
case: he defends
armies:
  red: {us: {type: sergeant, at: [10, 10]}}
  blue: {lord: {type: knight, at: [33, 35], acted: true}, foe: {type: sergeant, at: [10, 11], fleeing: true, acted: true}}
orders: {plans: {us: fight}}
dice: [1, 2, 3]
expect: {red: {us: {at: [10, 9]}}}
---
case: round a long building
terrain: {hall: {type: building, from: [0, 0], to: [20, 3]}}
armies:
  red: {lord: {type: knight, at: [30, 20], acted: true}, us: {type: archer, at: [6, 5], fleeing: true}}
  blue: {foe: {type: sergeant, at: [33, 35], acted: true}}
orders: {}
dice: [5]
expect: {red: {us: {fled: true}}}
