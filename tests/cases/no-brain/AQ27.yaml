# AQ27: Four melee figures are huscarls, with 1 added to their dice.
case: the army
options: {huscarls: true}
set-up: [46 highest, 6, 1]
expect: {red: {b1: {chief: 1, huscarl: 3}, c1: {huscarl: 1, melee: 3}}}
---
case: 3 does nothing, 4 drives back, 5 and 6 kill
position: {first: red, red: {a1: chief, c3: 4 huscarls}, blue: {h8: chief, c4: 4 melee}}
orders: {}
dice: [3, 4, 5, 6]
expect: {blue: {c4: {melee: 1}, c6: {melee: 1}}, lost: {blue: 2}}
---
case: with retreat on 4, a 3 drives back
options: {retreat-on: 4}
position: {first: red, red: {a1: chief, c3: 2 huscarls}, blue: {h8: chief, c4: 4 melee}}
orders: {}
dice: [2, 3]
expect: {blue: {c4: {melee: 3}, c6: {melee: 1}}}
