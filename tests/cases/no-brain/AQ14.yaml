# AQ14: Left is the attacker's left, the foremost in a file goes first, and results apply at once.
case: Blue's left is file h
position: {first: blue, red: {a1: chief, b4: 2 melee, f4: 2 melee}, blue: {h8: chief, b5: 1 melee, f5: 1 melee}}
orders: {}
dice: [6, 1]
expect: {red: {f4: {melee: 1}, b4: {melee: 2}}}
---
case: c4 kills the only target, so c3 behind it rolls nothing
position: {first: red, red: {a1: chief, c4: 1 melee, c3: 4 projectile}, blue: {h8: chief, c5: 1 melee}}
orders: {}
dice: [6]
expect: {blue: {c5: ~}, lost: {blue: 1}}
