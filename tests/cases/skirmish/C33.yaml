# C33: Plate saves on 4+.
case: a 4 saves, and a 3 fails
armies:
  red: {us: {type: archer, at: [10, 10]}}
  blue: {lord: {type: knight, at: [33, 35], acted: true}, foe: {type: knight, at: [10, 20], acted: true}}
orders: {plans: {us: shoot foe}}
dice: [3, 3, 4, 4, 3, 4, 3, 1]
expect: {blue: {foe: {wound: light}}}
