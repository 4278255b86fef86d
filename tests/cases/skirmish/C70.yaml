# C70: Dismounted, he is two-handed.
case: a 3 is serious
armies:
  red: {us: {type: knight, at: [10, 10]}}
  blue: {lord: {type: knight, at: [33, 35], acted: true}, foe: {type: priest, at: [10, 11], acted: true}}
orders: {plans: {us: fight}, standing: {break-off: us}}
dice: [1, 6, 2, 3]
expect: {blue: {foe: {wound: serious}}}
