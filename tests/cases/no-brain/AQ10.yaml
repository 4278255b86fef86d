# AQ10: The defender does not roll.
case: one against four is one die
position: {first: red, red: {a1: chief, c3: 1 melee}, blue: {h8: chief, c4: 4 melee}}
orders: {}
dice: [1]
expect: {red: {c3: {melee: 1}}, lost: {red: 0}}
