# A27: An army loses if its leader retreats off the board.
case: off the board
position: {first: blue, red: {c2: chief, h1: 4 melee}, blue: {h8: chief, c3: 1 melee}}
orders: {}
dice: [5]
winner: blue
---
case: to the baseline, and the game goes on
position: {first: blue, red: {c3: chief}, blue: {h8: chief, c4: 1 melee}}
orders: {}
dice: [5]
expect: {red: {c1: {chief: 1}}}
