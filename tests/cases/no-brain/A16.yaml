# A16: A 5 makes one enemy figure retreat two spaces.
case: one 5, one figure
position: {first: red, red: {a1: chief, c3: 1 melee}, blue: {h8: chief, c4: 3 melee}}
orders: {}
dice: [5]
expect: {blue: {c4: {melee: 2}, c5: ~, c6: {melee: 1}}, lost: {blue: 0}}
