# A28: An army loses once it has lost 16 warriors.
case: the fifteenth is not enough
position: {first: red, lost: {blue: 14}, red: {a1: chief, c3: 1 melee}, blue: {h8: chief, c4: 2 melee}}
orders: {}
dice: [6]
expect: {lost: {blue: 15}}
---
case: the sixteenth is
position: {first: red, lost: {blue: 15}, red: {a1: chief, c3: 1 melee}, blue: {h8: chief, c4: 2 melee}}
orders: {}
dice: [6]
winner: red
