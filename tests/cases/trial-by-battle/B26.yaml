# B26: Arbalesters fire every other turn.
case: fire, reload, fire
armies:
  red: {us: {type: arbalesters, at: [10, 4]}}
  blue: {foe: {type: infantry, at: [10, 16]}}
orders: {}
dice: [2, 1]
then: [{orders: {}}, {orders: {}}, {orders: {}}, {orders: {}, dice: [2, 1]}]
expect: {blue: {foe: {stamina: 4}}}
