# B32: Pikemen cannot cross obstacles or difficult ground.
case: a wall
terrain: {wall: {type: wall, from: [0, 12], to: [20, 12]}}
armies:
  red: {us: {type: pikemen, at: [10, 10]}}
  blue: {foe: {type: infantry, at: [33, 35]}}
orders: {units: {us: advance 2}}
refused: B32
---
case: left to themselves, they stop at a stream
terrain: {brook: {type: stream, from: [0, 13], to: [20, 14]}}
armies:
  red: {us: {type: pikemen, at: [10, 10]}}
  blue: {foe: {type: infantry, at: [33, 35]}}
orders: {units: {us: advance}}
expect: {red: {us: {at: [10, 12]}}}
