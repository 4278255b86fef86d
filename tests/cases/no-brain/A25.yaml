# A25: With an enemy in the square behind, retreaters are killed.
case: c5 holds its fire and bars the way
position: {first: red, red: {a1: chief, c3: 1 melee, c5: 1 melee}, blue: {h8: chief, c4: 1 melee}}
orders: {attacks: c5 holds}
dice: [5]
expect: {blue: {c4: ~, c6: ~}, lost: {blue: 1}}
says: [Red holds c5]
