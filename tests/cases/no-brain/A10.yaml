# A10: A figure moves one square forward, sideways or back.
case: each of the four ways
position: {first: red, red: {d4: 'chief, 3 melee'}, blue: {h8: chief}}
orders: {moves: [d4-d5 with chief, d4-c4 with 1 melee, d4-e4 with 1 melee, d4-d3 with 1 melee]}
expect: {red: {d5: {chief: 1}, c4: {melee: 1}, e4: {melee: 1}, d3: {melee: 1}, d4: ~}}
---
case: not two squares
position: {first: red, red: {d4: chief}, blue: {h8: chief}}
orders: {moves: d4-d6}
refused: A10
---
case: not round the edge of the board
position: {first: red, red: {h4: chief}, blue: {h8: chief}}
orders: {moves: h4-a5}
refused: A10
