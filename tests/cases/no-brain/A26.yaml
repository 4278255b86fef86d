# A26: An army loses if its leader is killed.
case: a lone chief is killed
position: {first: red, red: {a1: chief, c3: 1 melee}, blue: {h8: 4 melee, c4: chief}}
orders: {}
dice: [6]
winner: red
