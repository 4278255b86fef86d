# A12: Melee figures must be adjacent to the enemy to fight.
case: two squares away they roll nothing
position: {first: red, red: {a1: chief, c3: 4 melee}, blue: {h8: chief, c5: 1 melee}}
orders: {}
expect: {blue: {c5: {melee: 1}}}
---
case: and cannot be ordered to
position: {first: red, red: {a1: chief, c3: 4 melee}, blue: {h8: chief, c5: 1 melee}}
orders: {attacks: c3 at c5}
refused: A12
