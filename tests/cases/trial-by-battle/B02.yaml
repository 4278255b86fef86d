# B2: Defences are lines or areas.
case: stakes are a line, which infantry are soon over
armies:
  red: {us: {type: infantry, at: [10, 11.5]}}
  blue: {foe: {type: infantry, at: [33, 35]}}
  defences: {stakes: {type: stakes, at: [10, 13]}}
orders: {units: {us: advance}}
then: [{orders: {}}, {orders: {units: {us: advance}}}]
expect: {red: {us: {at: [10, 20.5]}}}
---
case: ditches are an area, which holds them longer
armies:
  red: {us: {type: infantry, at: [10, 10]}}
  blue: {foe: {type: infantry, at: [33, 35]}}
  defences: {ditches: {type: ditches, at: [10, 14]}}
orders: {units: {us: advance}}
then: [{orders: {}}, {orders: {units: {us: advance}}}]
expect: {red: {us: {at: [10, 16]}}}
