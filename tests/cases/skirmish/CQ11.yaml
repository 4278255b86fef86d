# CQ11: A missile's hit needs no 6, and does not push.
case: a total of 3 wounds
armies:
  red: {us: {type: archer, at: [10, 10]}}
  blue: {lord: {type: knight, at: [33, 35], acted: true}, foe: {type: sergeant, at: [10, 20], acted: true}}
orders: {}
dice: [1, 2, 6, 1]
expect: {blue: {foe: {wound: light, at: [10, 20]}}}
