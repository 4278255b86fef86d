# AQ7: Nobody enters an enemy square or walks off the board, and breaking off is free.
case: an enemy square
position: {first: red, red: {c3: chief}, blue: {h8: chief, c4: 1 melee}}
orders: {moves: c3-c4}
refused: AQ7
---
case: breaking off rolls nothing
position: {first: red, red: {c3: chief}, blue: {h8: chief, c4: 4 melee}}
orders: {moves: c3-c2}
expect: {red: {c2: {chief: 1}}}
---
case: there is no way off
position: {first: red, red: {c1: chief}, blue: {h8: chief}}
orders: {moves: c1-c0}
refused: A1
