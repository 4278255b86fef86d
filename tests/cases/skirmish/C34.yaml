# C34: A heavy weapon is -1 to save.
case: against a halberd, plate fails on a 4
armies:
  red: {us: {type: sergeant, at: [10, 10], weapon: halberd}}
  blue: {lord: {type: knight, at: [33, 35], acted: true}, foe: {type: knight, at: [10, 11], acted: true}}
orders: {plans: {us: fight}}
dice: [1, 5, 2, 4, 4, 1]
expect: {blue: {foe: {wound: light}}}
