# AQ9: Range is two orthogonal steps. Nothing blocks. Shooters may move and shoot, and shoot at
# range one.
case: moving, then shooting over an enemy
position: {first: red, red: {a1: chief, c2: 1 projectile}, blue: {h8: chief, c4: 4 melee, c5: 2 melee}}
orders: {moves: c2-c3, attacks: c3 at c5}
dice: [6]
expect: {blue: {c4: {melee: 4}, c5: {melee: 1}}}
---
case: at range one
position: {first: red, red: {a1: chief, c3: 1 projectile}, blue: {h8: chief, c4: 2 melee}}
orders: {}
dice: [6]
expect: {blue: {c4: {melee: 1}}}
---
case: a knight's move is three steps
position: {first: red, red: {a1: chief, c3: 1 projectile}, blue: {h8: chief, d5: 2 melee}}
orders: {attacks: c3 at d5}
refused: A13
