# BQ23: Pikes and guns cannot enter defences.
case: pikes
armies:
  red: {us: {type: pikemen, at: [10, 10]}}
  blue: {foe: {type: infantry, at: [33, 35]}}
  defences: {pits: {type: pits, at: [10, 14]}}
orders: {units: {us: advance 1}}
refused: B32
---
case: guns
armies:
  red: {us: {type: artillery, at: [10, 11]}}
  blue: {foe: {type: infantry, at: [33, 35]}}
  defences: {stakes: {type: stakes, at: [10, 13]}}
orders: {units: {us: advance 1}}
refused: B32
