# CQ14: The defender can win and wound, and defending is free.
case: he has had his die already
armies:
  red: {lord: {type: knight, at: [30, 2], acted: true}, us: {type: priest, at: [10, 10]}}
  blue: {foe: {type: sergeant, at: [10, 11], acted: true}}
orders: {plans: {us: fight}}
dice: [1, 2, 6, 1]
expect: {red: {us: {wound: light, at: [10, 9]}}}
