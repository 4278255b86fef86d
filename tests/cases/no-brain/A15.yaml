# A15: Each figure rolls one die.
case: four figures roll four dice, and 1 to 4 do nothing
position: {first: red, red: {c3: 'chief, 2 melee, 1 projectile'}, blue: {h8: chief, c4: 4 melee}}
orders: {}
dice: [1, 2, 3, 4]
expect: {blue: {c4: {melee: 4}}, lost: {blue: 0}}
says: [no effect]
