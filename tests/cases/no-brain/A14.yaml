# A14: A diagonal square is at range two.
case: one diagonal step is in range
position: {first: red, red: {a1: chief, c3: 1 projectile}, blue: {h8: chief, d4: 2 melee}}
orders: {attacks: c3 at d4}
dice: [6]
expect: {blue: {d4: {melee: 1}}}
---
case: two are not
position: {first: red, red: {a1: chief, c3: 1 projectile}, blue: {h8: chief, e5: 2 melee}}
orders: {attacks: c3 at e5}
refused: A13
