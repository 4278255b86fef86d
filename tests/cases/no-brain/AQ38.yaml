# AQ38: A blocked square on either square of a retreat kills.
case: on the way
terrain: {c5: blocked}
position: {first: red, red: {a1: chief, c3: 1 melee}, blue: {h8: chief, c4: 2 melee}}
orders: {}
dice: [5]
expect: {blue: {c4: {melee: 1}, c6: ~}, lost: {blue: 1}}
says: ['1 melee killed: c5 behind is blocked']
---
case: at the end
terrain: {c6: blocked}
position: {first: red, red: {a1: chief, c3: 1 melee}, blue: {h8: chief, c4: 2 melee}}
orders: {}
dice: [5]
expect: {blue: {c4: {melee: 1}, c5: ~}, lost: {blue: 1}}
---
case: so a square beyond it is not one that the enemy could retreat to
terrain: {c5: blocked}
position: {first: red, red: {a1: chief, b6: 1 melee}, blue: {h8: chief, c4: 2 melee}}
orders: {attacks: [b6 at c6]}
refused: AQ11
