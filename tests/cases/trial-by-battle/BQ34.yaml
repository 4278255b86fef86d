# BQ34: Fear counts stamina lost after saves, summed over shooters of one kind. A unit tests once.
case: two volleys of 1 each
armies:
  red: {one: {type: handgunners, at: [7, 4]}, two: {type: handgunners, at: [13, 4]}}
  blue: {foe: {type: infantry, at: [10, 16]}}
orders: {}
dice: [3, 1, 6, 3, 1, 6, 1, 1]
expect: {blue: {foe: {stamina: 4}}}
---
case: handguns and guns are counted apart
armies:
  red: {one: {type: handgunners, at: [7, 4]}, two: {type: artillery, at: [13, 4]}}
  blue: {foe: {type: infantry, at: [10, 16]}}
orders: {}
dice: [2, 1, 3, 1]
expect: {blue: {foe: {stamina: 4}}}
---
case: two causes, one test
armies:
  red: {one: {type: handgunners, at: [7, 4]}, two: {type: artillery, at: [13, 4]}}
  blue: {foe: {type: infantry, at: [10, 16]}}
orders: {}
dice: [3, 1, 1, 4, 1, 1, 1, 1]
expect: {blue: {foe: {stamina: 2}}}
---
case: under one option they are added
options: {fear: together}
armies:
  red: {one: {type: handgunners, at: [7, 4]}, two: {type: artillery, at: [13, 4]}}
  blue: {foe: {type: infantry, at: [10, 16]}}
orders: {}
dice: [2, 1, 3, 1, 6, 6]
winner: red
---
case: under the other nothing is
options: {fear: each-volley}
armies:
  red: {one: {type: handgunners, at: [7, 4]}, two: {type: handgunners, at: [13, 4]}}
  blue: {foe: {type: infantry, at: [10, 16]}}
orders: {}
dice: [2, 1, 2, 1]
expect: {blue: {foe: {stamina: 4}}}
