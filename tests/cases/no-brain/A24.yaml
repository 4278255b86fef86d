# A24: With only one square left, a figure retreats off the board.
case: from Blue's second rank
position: {first: red, red: {a1: chief, c6: 1 melee}, blue: {h8: chief, c7: 1 melee}}
orders: {}
dice: [5]
expect: {blue: {c7: ~, c8: ~}, lost: {blue: 1}}
says: [off the board]
