# BQ19: A side loses with more than half its units. After 15 rounds objectives decide, then
# losses.
case: half is not enough
armies:
  red: {us: {type: infantry, at: [10, 4], fights: foe}}
  blue: {foe: {type: infantry, at: [10, 6], stamina: 1}, a: {type: infantry, at: [20, 30], stamina: 0}, b: {type: infantry, at: [26, 30]}, c: {type: infantry, at: [32, 30]}}
orders: {}
dice: [2, 1]
says: ['Blue 2 (beaten at 3)']
---
case: more than half is
armies:
  red: {us: {type: infantry, at: [10, 4], fights: foe}}
  blue: {foe: {type: infantry, at: [10, 6], stamina: 1}, a: {type: infantry, at: [20, 30], stamina: 0}, b: {type: infantry, at: [26, 30]}}
orders: {}
dice: [2, 1]
winner: red
---
case: an objective outweighs losses
terrain: {hill: {type: hill, from: [4, 2], to: [16, 10]}}
objectives: [hill]
armies: {round: 15, next: blue, red: {us: {type: infantry, at: [10, 4]}, a: {type: infantry, at: [30, 4], stamina: 0}}, blue: {foe: {type: infantry, at: [33, 35]}}}
orders: {}
winner: red
---
case: unless both sides are on it
terrain: {hill: {type: hill, from: [4, 2], to: [16, 10]}}
objectives: [hill]
armies: {round: 15, next: blue, red: {us: {type: infantry, at: [10, 4]}, a: {type: infantry, at: [30, 4], stamina: 0}}, blue: {foe: {type: infantry, at: [10, 10]}}}
orders: {}
winner: blue
---
case: a draw, but only once Blue has had its fifteenth turn
armies: {round: 15, red: {us: {type: infantry, at: [10, 4]}}, blue: {foe: {type: infantry, at: [33, 35]}}}
orders: {}
then: [{orders: {}}]
winner: nobody
