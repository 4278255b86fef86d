# AQ17: A retreat from one's first or second rank leaves the board, unless killed on the way.
case: from the first rank
position: {first: red, red: {a1: chief, c7: 1 melee}, blue: {h8: chief, c8: 1 melee}}
orders: {}
dice: [5]
expect: {blue: {c8: ~}, lost: {blue: 1}}
says: [off the board]
---
case: from the third it stays on
position: {first: red, red: {a1: chief, c5: 1 melee}, blue: {h8: chief, c6: 1 melee}}
orders: {}
dice: [5]
expect: {blue: {c8: {melee: 1}}, lost: {blue: 0}}
---
case: killed on the way
position: {first: red, red: {a1: chief, c8: 1 melee}, blue: {h8: chief, c7: 1 melee}}
orders: {}
dice: [5]
says: [Red holds c8]
