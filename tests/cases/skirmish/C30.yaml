# C30: An armoured location gives a save, modified by the weapon.
case: a 5 saves a sergeant's body from a spear, but not from a bill
armies:
  red: {us: {type: sergeant, at: [10, 10]}, them: {type: sergeant, at: [20, 10], weapon: bill}}
  blue: {lord: {type: knight, at: [33, 35], acted: true}, foe: {type: sergeant, at: [10, 11], acted: true}, other: {type: sergeant, at: [20, 11], acted: true}}
orders: {plans: {all: fight}}
dice: [1, 5, 2, 4, 5, 1, 5, 2, 4, 5, 1]
expect: {blue: {foe: {wound: ~}, other: {wound: light}}}
