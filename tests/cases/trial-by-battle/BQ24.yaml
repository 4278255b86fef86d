# BQ24: Mounted Knights and Light Cavalry test. A lone General is slowed, but does not.
case: light cavalry
armies:
  red: {us: {type: light-cavalry, at: [10, 10]}}
  blue: {foe: {type: infantry, at: [33, 35]}}
  defences: {stakes: {type: stakes, at: [10, 13]}}
orders: {units: {us: advance}}
dice: [6, 6]
expect: {red: {us: {at: [10, 10]}}}
---
case: the General
armies:
  red: {us: {type: infantry, at: [30, 4]}, general: {at: [10, 10]}}
  blue: {foe: {type: infantry, at: [33, 35]}}
  defences: {pits: {type: pits, at: [10, 14]}}
orders: {units: {general: advance}}
expect: {red: {general: {at: [10, 16]}}}
