# B10: Next round it may try again, or move away.
case: again
armies:
  red: {us: {type: mounted-knights, at: [10, 10]}}
  blue: {foe: {type: infantry, at: [33, 35]}}
  defences: {pits: {type: pits, at: [10, 14]}}
orders: {units: {us: advance}}
dice: [6, 6]
then: [{orders: {}}, {orders: {units: {us: advance}}, dice: [1, 1]}]
expect: {red: {us: {at: [10, 14.5]}}}
---
case: away
armies:
  red: {us: {type: mounted-knights, at: [10, 10]}}
  blue: {foe: {type: infantry, at: [33, 35]}}
  defences: {pits: {type: pits, at: [10, 14]}}
orders: {units: {us: advance}}
dice: [6, 6]
then: [{orders: {}}, {orders: {units: {us: retire 9}}}]
expect: {red: {us: {at: [10, 1], facing: north}}}
