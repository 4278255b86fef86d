# A34: Option: bases in place of single figures.
case: reports count bases
options: {bases: true}
position: {first: red, red: {a1: chief, c3: 2 melee}, blue: {h8: chief, c4: 4 melee}}
orders: {}
dice: [1, 1]
says: [2 bases]
