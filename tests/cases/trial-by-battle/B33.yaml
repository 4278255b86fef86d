# B33: Artillery fires every other turn.
case: fire, reload, fire
armies:
  red: {us: {type: artillery, at: [10, 4]}}
  blue: {foe: {type: infantry, at: [10, 30]}}
orders: {}
dice: [3, 1]
then: [{orders: {}}, {orders: {}}, {orders: {}}, {orders: {}, dice: [3, 1]}]
expect: {blue: {foe: {stamina: 4}}}
