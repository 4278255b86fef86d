# AQ6: The limit of four is checked at the end of movement.
case: two full squares swap
position: {first: red, red: {a1: chief, c2: 4 melee, c3: 4 projectile}, blue: {h8: chief}}
orders: {moves: [c2-c3, c3-c2]}
expect: {red: {c2: {projectile: 4}, c3: {melee: 4}}}
---
case: a column follows its head, though the rear is written first
position: {first: red, red: {a1: chief, c2: 4 melee, c3: 4 projectile}, blue: {h8: chief}}
orders: {moves: [c2-c3, c3-c4]}
expect: {red: {c2: ~, c3: {melee: 4}, c4: {projectile: 4}}}
