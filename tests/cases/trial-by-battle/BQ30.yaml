# BQ30: A charge over stakes needs the test and the halved reach, and keeps its +1.
case: at 4.5 inches
armies:
  red: {us: {type: mounted-knights, at: [10, 9.5]}}
  blue: {foe: {type: infantry, at: [10, 16]}}
  defences: {stakes: {type: stakes, at: [10, 13]}}
orders: {units: {us: charge foe}}
dice: [1, 1, 2, 1, 1, 1]
expect: {blue: {foe: {stamina: 3}}}
---
case: not at 5
armies:
  red: {us: {type: mounted-knights, at: [10, 9]}}
  blue: {foe: {type: infantry, at: [10, 16]}}
  defences: {stakes: {type: stakes, at: [10, 13]}}
orders: {units: {us: charge foe}}
refused: B1
