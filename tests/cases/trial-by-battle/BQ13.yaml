# BQ13: Hits are halved, rounding up, in woods or a town, or in melee uphill or at a riverbank.
# Once only, after doubling.
case: 5 hits on a unit in woods are 3
terrain: {wood: {type: woods, from: [4, 12], to: [16, 20]}}
armies:
  red: {us: {type: archers, at: [10, 4]}}
  blue: {foe: {type: light-infantry, at: [10, 14]}}
orders: {}
dice: [6, 1, 1, 1]
expect: {blue: {foe: {stamina: 3}}}
---
case: 3 hits on the rear, in a town on a hill, are 6 and then 3
terrain: {town: {type: town, from: [4, 9], to: [16, 20]}, hill: {type: hill, from: [4, 9], to: [16, 20]}}
armies:
  red: {us: {type: infantry, at: [10, 8], fights: foe}}
  blue: {foe: {type: infantry, at: [10, 10], facing: north}}
orders: {}
dice: [4, 1, 1, 1]
expect: {blue: {foe: {stamina: 3}}}
---
case: uphill, but not downhill
terrain: {hill: {type: hill, from: [4, 9], to: [16, 20]}}
armies:
  red: {us: {type: infantry, at: [10, 8], fights: foe}}
  blue: {foe: {type: infantry, at: [10, 10]}}
orders: {}
dice: [5, 1, 1]
then: [{orders: {}, dice: [5, 1, 1, 1, 1]}]
expect: {blue: {foe: {stamina: 4}}, red: {us: {stamina: 2}}}
---
case: a hill is no cover from arrows
terrain: {hill: {type: hill, from: [4, 9], to: [16, 20]}}
armies:
  red: {us: {type: archers, at: [10, 4]}}
  blue: {foe: {type: infantry, at: [10, 10]}}
orders: {}
dice: [5, 1, 1, 1, 1]
expect: {blue: {foe: {stamina: 2}}}
---
case: holding the bank against a unit in the ford
terrain: {river: {type: river, from: [0, 7], to: [36, 9]}, ford: {type: ford, from: [7, 7], to: [13, 9]}}
armies:
  red: {us: {type: infantry, at: [10, 8], fights: foe}}
  blue: {foe: {type: infantry, at: [10, 10]}}
orders: {}
dice: [5, 1, 1]
expect: {blue: {foe: {stamina: 4}}}
