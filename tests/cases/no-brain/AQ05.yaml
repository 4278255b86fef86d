# AQ5: A split costs one move in all or, as an option, one for each destination.
case: by default, four parts and another square make two moves
position: {first: red, red: {a1: chief, d4: 4 melee}, blue: {h8: chief}}
orders: {moves: [a1-a2, d4-d5 with 1 melee, d4-d3 with 1 melee, d4-c4 with 1 melee, d4-e4 with 1 melee]}
expect: {red: {a2: {chief: 1}, d4: ~}}
---
case: under the option they make five
options: {split-cost: destination}
position: {first: red, red: {a1: chief, d4: 4 melee}, blue: {h8: chief}}
orders: {moves: [a1-a2, d4-d5 with 1 melee, d4-d3 with 1 melee, d4-c4 with 1 melee, d4-e4 with 1 melee]}
refused: AQ5
