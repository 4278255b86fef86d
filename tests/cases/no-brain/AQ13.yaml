# AQ13: Kills come before retreats, each on a different figure, and any surplus is lost.
case: the 6 kills the lone defender, though the 5 was rolled first
position: {first: red, red: {a1: chief, c3: 3 melee}, blue: {h8: chief, c4: 1 melee, d3: 2 melee}}
orders: {attacks: c3 at c4}
dice: [5, 6, 6]
expect: {blue: {c4: ~, c6: ~, d3: {melee: 2}}, lost: {blue: 1}}
says: [2 hits unused]
