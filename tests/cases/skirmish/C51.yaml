# C51: A two-handed weapon adds 1 to the wound.
case: a 3 is serious
armies:
  red: {us: {type: man-at-arms, at: [10, 10]}}
  blue: {lord: {type: knight, at: [33, 35], acted: true}, foe: {type: priest, at: [10, 11], acted: true}}
orders: {plans: {us: fight}}
dice: [1, 6, 2, 3]
expect: {blue: {foe: {wound: serious}}}
