# BQ21: Knights have their +1 in the turn that they charge.
case: a 2 is 3 hits on the charge, and 2 afterwards
armies:
  red: {us: {type: mounted-knights, at: [10, 4]}}
  blue: {foe: {type: infantry, at: [10, 10]}}
orders: {units: {us: charge foe}}
dice: [2, 1, 1, 1]
then: [{orders: {}, dice: [1]}, {orders: {}, dice: [2, 1, 1]}]
expect: {blue: {foe: {stamina: 1}}}
---
case: under the option, whenever they fight foot
options: {charge-bonus: against-foot}
armies:
  red: {us: {type: mounted-knights, at: [10, 4], fights: foe}, more: {type: mounted-knights, at: [20, 4]}}
  blue: {foe: {type: infantry, at: [10, 6]}, horse: {type: mounted-knights, at: [20, 10]}}
orders: {units: {more: charge horse}}
dice: [2, 1, 1, 1, 2, 1, 1]
expect: {blue: {foe: {stamina: 3}, horse: {stamina: 4}}}
