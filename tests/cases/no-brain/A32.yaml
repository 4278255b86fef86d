# A32: Cavalry still roll one die.
case: two riders, two dice, and a 4 does nothing
position: {first: red, red: {a1: chief, c3: 2 cavalry}, blue: {h8: chief, c4: 4 melee}}
orders: {}
dice: [4, 6]
expect: {blue: {c4: {melee: 3}, c6: ~}}
