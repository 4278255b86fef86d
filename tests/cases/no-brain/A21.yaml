# A21: Combat goes left to right, or right to left.
case: left to right, the first die is b3's
position: {first: red, red: {a1: chief, b3: 1 melee, f3: 1 melee}, blue: {h8: chief, b4: 2 melee, f4: 2 melee}}
orders: {}
dice: [6, 1]
expect: {blue: {b4: {melee: 1}, f4: {melee: 2}}}
---
case: right to left, it is f3's
position: {first: red, red: {a1: chief, b3: 1 melee, f3: 1 melee}, blue: {h8: chief, b4: 2 melee, f4: 2 melee}}
orders: {sweep: right-to-left}
dice: [6, 1]
expect: {blue: {b4: {melee: 2}, f4: {melee: 1}}}
