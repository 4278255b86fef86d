# BQ37: Pikes have no bonus against cavalry, and guns no penalty for turning.
case: a 1 is 2 hits on knights, as on anyone
armies:
  red: {us: {type: pikemen, at: [10, 4], fights: foe}}
  blue: {foe: {type: mounted-knights, at: [10, 6]}}
orders: {}
dice: [1, 1, 1]
expect: {blue: {foe: {stamina: 4}}}
---
case: a gun turns about and makes its full move
armies:
  red: {us: {type: artillery, at: [10, 10]}}
  blue: {foe: {type: infantry, at: [33, 35]}}
orders: {units: {us: move south}}
expect: {red: {us: {at: [10, 8]}}}
