# CQ24: Location has no other effect.
case: a 1 in the head is a light wound
armies:
  red: {us: {type: archer, at: [10, 10]}}
  blue: {lord: {type: knight, at: [33, 35], acted: true}, foe: {type: priest, at: [10, 20], acted: true}}
orders: {}
dice: [1, 3, 1, 1]
expect: {blue: {foe: {wound: light}}}
