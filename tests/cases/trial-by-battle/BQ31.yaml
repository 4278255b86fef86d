# BQ31: Slow weapons start loaded, miss the turn after firing, and reload whatever else they do.
case: holding fire keeps the shot
armies:
  red: {us: {type: arbalesters, at: [10, 4]}}
  blue: {foe: {type: infantry, at: [10, 16]}}
orders: {units: {us: hold fire}}
then: [{orders: {}}, {orders: {}, dice: [1]}]
expect: {red: {us: {reloading: true}}}
---
case: reloading on the move
armies:
  red: {us: {type: arbalesters, at: [10, 4], reloading: true}}
  blue: {foe: {type: infantry, at: [10, 16]}}
orders: {units: {us: advance 2}}
expect: {red: {us: {reloading: ~}}}
