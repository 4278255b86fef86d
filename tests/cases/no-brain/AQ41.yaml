# AQ41: `moves-per-turn` replaces the four moves of A9.
case: five of five
options: {moves-per-turn: 5}
position: {first: red, red: {a1: chief, b1: 1 melee, c1: 1 melee, d1: 1 melee, e1: 1 melee}, blue: {h8: chief}}
orders: {moves: [all forward]}
expect: {red: {a2: {chief: 1}, b2: {melee: 1}, c2: {melee: 1}, d2: {melee: 1}, e2: {melee: 1}}}
---
case: not three of two
options: {moves-per-turn: 2}
position: {first: red, red: {a1: chief, b1: 1 melee, c1: 1 melee}, blue: {h8: chief}}
orders: {moves: [all forward]}
refused: AQ41
---
case: a split is still one move
options: {moves-per-turn: 1}
position: {first: red, red: {b1: 'chief, 1 melee'}, blue: {h8: chief}}
orders: {moves: [b1-a1 with chief, b1-c1 with melee]}
expect: {red: {a1: {chief: 1}, c1: {melee: 1}}}
