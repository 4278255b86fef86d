# B1: Static defences are difficult ground: all units move half.
case: infantry move 3 through pits, which run from 11 to 17 inches north
armies:
  red: {us: {type: infantry, at: [10, 10]}}
  blue: {foe: {type: infantry, at: [33, 35]}}
  defences: {pits: {type: pits, at: [10, 14]}}
orders: {units: {us: advance}}
expect: {red: {us: {at: [10, 13]}}}
---
case: and no more
armies:
  red: {us: {type: infantry, at: [10, 10]}}
  blue: {foe: {type: infantry, at: [33, 35]}}
  defences: {pits: {type: pits, at: [10, 14]}}
orders: {units: {us: advance 3.1}}
refused: B1
