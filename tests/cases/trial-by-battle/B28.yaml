# B28: Handgunners fire every other turn.
case: an order to fire twice running
armies:
  red: {us: {type: handgunners, at: [10, 4]}}
  blue: {foe: {type: infantry, at: [10, 16]}}
orders: {}
dice: [1]
then: [{orders: {}}, {orders: {units: {us: shoot foe}}}]
refused: reloading
