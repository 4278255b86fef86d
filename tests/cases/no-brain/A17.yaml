# A17: A 6 kills one figure.
case: two 6s, two figures
position: {first: red, red: {a1: chief, c3: 3 melee}, blue: {h8: chief, c4: 3 melee}}
orders: {}
dice: [6, 1, 6]
expect: {blue: {c4: {melee: 1}}, lost: {red: 0, blue: 2}}
