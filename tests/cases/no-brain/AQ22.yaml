# AQ22: The game ends the instant that an army is beaten.
case: f3 never rolls, and nor is the next initiative
position: {first: blue, next: red, red: {a1: chief, b3: 1 melee, f3: 4 melee}, blue: {b4: chief, f4: 1 melee}}
orders: {}
dice: [6]
expect: {blue: {f4: {melee: 1}}}
winner: red
