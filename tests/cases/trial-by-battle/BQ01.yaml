# BQ1: The table is 36 inches square.
case: a base may reach the edge
armies:
  red: {us: {type: infantry, at: [10, 33]}}
  blue: {foe: {type: infantry, at: [30, 4]}}
orders: {units: {us: advance}}
expect: {red: {us: {at: [10, 35]}}}
---
case: but not pass it
armies:
  red: {us: {type: infantry, at: [33, 10]}}
  blue: {foe: {type: infantry, at: [4, 30]}}
orders: {units: {us: move east 2.1}}
refused: BQ1
