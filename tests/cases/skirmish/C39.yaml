# C39: 6 is dead.
case: a 6
armies:
  red: {us: {type: archer, at: [10, 10]}}
  blue: {lord: {type: knight, at: [33, 35], acted: true}, foe: {type: priest, at: [10, 20], acted: true}}
orders: {plans: {us: shoot foe}}
dice: [1, 6, 6, 1, 1]
expect: {blue: {foe: {wound: dead}}}
