# B7: It is 8 or less if the General is with them.
case: 8 passes
armies:
  red: {us: {type: mounted-knights, at: [10, 10]}, general: {with: us}}
  blue: {foe: {type: infantry, at: [33, 35]}}
  defences: {stakes: {type: stakes, at: [10, 13]}}
orders: {units: {us: advance 4}}
dice: [4, 4]
expect: {red: {us: {at: [10, 14]}}}
---
case: 9 fails
armies:
  red: {us: {type: mounted-knights, at: [10, 10]}, general: {with: us}}
  blue: {foe: {type: infantry, at: [33, 35]}}
  defences: {stakes: {type: stakes, at: [10, 13]}}
orders: {units: {us: advance 4}}
dice: [4, 5]
expect: {red: {us: {at: [10, 10]}}}
