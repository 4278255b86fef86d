# BQ32: A save at -1 is one worse, and 6+ becomes none. It is for shooting only.
case: no dice are rolled for light infantry
armies:
  red: {us: {type: arbalesters, at: [10, 4]}}
  blue: {foe: {type: light-infantry, at: [10, 16]}}
orders: {}
dice: [4]
expect: {blue: {foe: {stamina: 3}}}
says: [has no save]
---
case: in melee a 4 still saves infantry
armies:
  red: {us: {type: arbalesters, at: [10, 4], fights: foe}}
  blue: {foe: {type: infantry, at: [10, 6]}}
orders: {}
dice: [3, 4]
expect: {blue: {foe: {stamina: ~}}}
