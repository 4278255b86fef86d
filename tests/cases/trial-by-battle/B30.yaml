# B30: Pikemen move half if they turn 45 or 90 degrees.
case: 90
armies:
  red: {us: {type: pikemen, at: [10, 10]}}
  blue: {foe: {type: infantry, at: [33, 35]}}
orders: {units: {us: move east}}
expect: {red: {us: {at: [12, 10], facing: east}}}
---
case: 45
armies:
  red: {us: {type: pikemen, at: [10, 10]}}
  blue: {foe: {type: infantry, at: [33, 35]}}
orders: {units: {us: move north-east 2.1}}
refused: B30
