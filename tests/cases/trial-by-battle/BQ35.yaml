# BQ35: Guns do not pierce armour.
case: a 4 saves infantry from both kinds
armies:
  red: {one: {type: handgunners, at: [7, 4]}, two: {type: artillery, at: [13, 4]}}
  blue: {foe: {type: infantry, at: [10, 16]}}
orders: {}
dice: [2, 4, 3, 4]
expect: {blue: {foe: {stamina: ~}}}
