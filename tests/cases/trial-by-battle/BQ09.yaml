# BQ9: Hits are the die plus its modifier. Each has a save, and each failure costs 1 stamina.
case: never fewer than none
armies:
  red: {us: {type: light-infantry, at: [10, 4], fights: foe}}
  blue: {foe: {type: infantry, at: [10, 6]}}
orders: {}
dice: [1]
expect: {blue: {foe: {stamina: ~}}}
---
case: a worn unit hits as hard, and a unit is removed at 0
armies:
  red: {us: {type: pikemen, at: [10, 4], fights: foe, stamina: 1}}
  blue: {foe: {type: infantry, at: [10, 6]}}
orders: {}
dice: [6, 1, 2, 3, 1, 2, 3, 4]
winner: red
says: [DESTROYED]
---
case: under the option one die saves all the hits, or none
options: {saves: whole-attack}
armies:
  red: {us: {type: pikemen, at: [10, 4], fights: foe}}
  blue: {foe: {type: infantry, at: [10, 6]}}
orders: {}
dice: [3, 3]
expect: {blue: {foe: {stamina: 2}}}
