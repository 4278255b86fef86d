# BQ7: Nobody moves and shoots, and a pivot is a move. Light Cavalry may do both.
case: archers who have turned
armies:
  red: {us: {type: archers, at: [10, 4], facing: east}}
  blue: {foe: {type: infantry, at: [10, 16]}}
orders: {units: {us: 'face north, shoot foe'}}
refused: BQ7
---
case: archers who have moved roll nothing
armies:
  red: {us: {type: archers, at: [10, 4]}}
  blue: {foe: {type: infantry, at: [10, 16]}}
orders: {units: {us: advance 1}}
expect: {blue: {foe: {stamina: ~}}}
---
case: light cavalry ride into range
armies:
  red: {us: {type: light-cavalry, at: [10, 4]}}
  blue: {foe: {type: infantry, at: [10, 30]}}
orders: {units: {us: 'advance 12, shoot foe'}}
dice: [3, 1]
expect: {blue: {foe: {stamina: 5}}}
