# B31: Pikemen cannot move if they turn 180 degrees.
case: they may turn about
armies:
  red: {us: {type: pikemen, at: [10, 10]}}
  blue: {foe: {type: infantry, at: [33, 35]}}
orders: {units: {us: face south}}
expect: {red: {us: {at: [10, 10], facing: south}}}
---
case: but not then move
armies:
  red: {us: {type: pikemen, at: [10, 10]}}
  blue: {foe: {type: infantry, at: [33, 35]}}
orders: {units: {us: move south 1}}
refused: B31
