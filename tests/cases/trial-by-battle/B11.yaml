# B11: Moving away through an area defence needs no test.
case: back the way they came
armies:
  red: {us: {type: mounted-knights, at: [10, 10]}}
  blue: {foe: {type: infantry, at: [33, 35]}}
  defences: {pits: {type: pits, at: [10, 14]}}
orders: {units: {us: advance}}
dice: [1, 1]
then: [{orders: {}}, {orders: {units: {us: move south 4}}}]
expect: {red: {us: {at: [10, 10.5], facing: south}}}
