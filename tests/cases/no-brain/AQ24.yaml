# AQ24: Hexes have six neighbours, range is two hexes, and files run unbroken.
case: c4 touches b3, b4, d3 and d4
options: {hexes: true}
position: {first: red, red: {c4: 'chief, 3 melee'}, blue: {h8: chief}}
orders: {moves: [c4-b3 with chief, c4-b4 with 1 melee, c4-d3 with 1 melee, c4-d4 with 1 melee]}
expect: {red: {b3: {chief: 1}, b4: {melee: 1}, d3: {melee: 1}, d4: {melee: 1}}}
---
case: but not d5
options: {hexes: true}
position: {first: red, red: {c4: chief}, blue: {h8: chief}}
orders: {moves: c4-d5}
refused: A10
---
case: e5 is two hexes from c4, and its retreat runs up the file
options: {hexes: true}
position: {first: red, red: {a1: chief, c4: 1 projectile}, blue: {h8: chief, e5: 1 melee}}
orders: {attacks: c4 at e5}
dice: [5]
expect: {blue: {e7: {melee: 1}}}
---
case: d6 is three
options: {hexes: true}
position: {first: red, red: {a1: chief, c4: 1 projectile}, blue: {h8: chief, d6: 1 melee}}
orders: {attacks: c4 at d6}
refused: A13
