# C32: Mail or brigandine saves on 5+.
case: a 5 saves, and a 4 fails
armies:
  red: {us: {type: archer, at: [10, 10]}}
  blue: {lord: {type: knight, at: [33, 35], acted: true}, foe: {type: sergeant, at: [10, 20], acted: true}}
orders: {plans: {us: shoot foe}}
dice: [3, 3, 4, 5, 3, 4, 4, 1]
expect: {blue: {foe: {wound: light}}}
