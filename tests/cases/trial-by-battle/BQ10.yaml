# BQ10: Only the active side strikes, at the enemy on its front.
case: each in its own turn
armies:
  red: {us: {type: infantry, at: [10, 4], fights: foe}}
  blue: {foe: {type: infantry, at: [10, 6]}}
orders: {}
dice: [2, 1]
then: [{orders: {}, dice: [3, 1, 1]}]
expect: {blue: {foe: {stamina: 5}}, red: {us: {stamina: 4}}}
---
case: under the option both at once, even the dying
options: {strikers: both}
armies:
  red: {us: {type: infantry, at: [10, 4], fights: foe}}
  blue: {foe: {type: infantry, at: [10, 6], stamina: 1}}
orders: {}
dice: [2, 1, 3, 1, 1]
expect: {red: {us: {stamina: 4}}}
winner: red
