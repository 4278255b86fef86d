# B6: The test is 7 or less on two dice.
case: 7 passes
armies:
  red: {us: {type: mounted-knights, at: [10, 10]}}
  blue: {foe: {type: infantry, at: [33, 35]}}
  defences: {stakes: {type: stakes, at: [10, 13]}}
orders: {units: {us: advance 4}}
dice: [3, 4]
expect: {red: {us: {at: [10, 14]}}}
---
case: 8 fails
armies:
  red: {us: {type: mounted-knights, at: [10, 10]}}
  blue: {foe: {type: infantry, at: [33, 35]}}
  defences: {stakes: {type: stakes, at: [10, 13]}}
orders: {units: {us: advance 4}}
dice: [4, 4]
expect: {red: {us: {at: [10, 10]}}}
