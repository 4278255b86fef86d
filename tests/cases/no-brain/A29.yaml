# A29: Option: 4 or 5 is a retreat.
case: 3 does nothing, 4 and 5 drive back, 6 kills
options: {retreat-on: 4}
position: {first: red, red: {a1: chief, c3: 4 melee}, blue: {h8: chief, c4: 4 melee}}
orders: {}
dice: [3, 4, 5, 6]
expect: {blue: {c4: {melee: 1}, c6: {melee: 2}}, lost: {blue: 1}}
