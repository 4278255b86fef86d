# AQ28: One base is one figure.
case: a 6 kills a whole base
options: {bases: true}
position: {first: red, red: {a1: chief, c3: 1 melee}, blue: {h8: chief, c4: 2 melee}}
orders: {}
dice: [6]
expect: {blue: {c4: {melee: 1}}, lost: {blue: 1}}
