# A7: The first player moves, then fights; then the second player does.
case: the fight is from the square moved to, and then it is Blue's turn
position: {first: red, red: {a1: chief, c3: 1 melee}, blue: {h8: chief, c5: 2 melee}}
orders: {moves: c3-c4}
dice: [6]
expect: {next: blue, round: 1, red: {c4: {melee: 1}}, blue: {c5: {melee: 1}}}
