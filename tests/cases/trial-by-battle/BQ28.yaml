# BQ28: From the very edge, Light Cavalry cross an area on one test.
case: 6 inches brings their front to the far edge
armies:
  red: {us: {type: light-cavalry, at: [10, 10]}}
  blue: {foe: {type: infantry, at: [33, 35]}}
  defences: {pits: {type: pits, at: [10, 14]}}
orders: {units: {us: advance}}
dice: [1, 1]
then: [{orders: {}}, {orders: {units: {us: advance}}}]
expect: {red: {us: {at: [10, 22]}}}
