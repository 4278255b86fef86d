# A9: A side moves at most four squares' worth of figures.
case: four squares
position: {first: red, red: {a1: chief, b1: 4 melee, c1: 4 melee, d1: 4 melee, e1: 1 melee}, blue: {h8: chief}}
orders: {moves: [a1-a2, b1-b2, c1-c2, d1-d2]}
expect: {red: {a2: {chief: 1}, b2: {melee: 4}, c2: {melee: 4}, d2: {melee: 4}, e1: {melee: 1}}}
---
case: five squares
position: {first: red, red: {a1: chief, b1: 4 melee, c1: 4 melee, d1: 4 melee, e1: 1 melee}, blue: {h8: chief}}
orders: {moves: [a1-a2, b1-b2, c1-c2, d1-d2, e1-e2]}
refused: A9
