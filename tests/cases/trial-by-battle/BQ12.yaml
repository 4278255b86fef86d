# BQ12: Melee hits on a flank or the rear are doubled before saves.
case: a charge into the flank
armies:
  red: {us: {type: infantry, at: [4, 10], facing: east}}
  blue: {foe: {type: infantry, at: [10, 10]}}
orders: {units: {us: charge foe}}
dice: [3, 1, 1, 1, 6]
expect: {red: {us: {at: [7, 10]}}, blue: {foe: {stamina: 3, fights: ~}}}
says: [doubled on the flank]
---
case: the rear
armies:
  red: {us: {type: infantry, at: [10, 8], fights: foe}}
  blue: {foe: {type: infantry, at: [10, 10], facing: north}}
orders: {}
dice: [2, 1, 1]
expect: {blue: {foe: {stamina: 4}}}
---
case: shots are not doubled
armies:
  red: {us: {type: archers, at: [10, 4]}}
  blue: {foe: {type: infantry, at: [10, 10], facing: north}}
orders: {}
dice: [2, 1]
expect: {blue: {foe: {stamina: 5}}}
---
case: under the option the save is one worse
options: {flanks: worse-save}
armies:
  red: {us: {type: infantry, at: [10, 8], fights: foe}}
  blue: {foe: {type: infantry, at: [10, 10], facing: north}}
orders: {}
dice: [3, 4, 5]
expect: {blue: {foe: {stamina: 5}}}
