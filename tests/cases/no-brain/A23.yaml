# A23: If the square retreated to holds four figures, the retreater is killed.
case: four friends
position: {first: red, red: {a1: chief, c3: 1 melee}, blue: {h8: chief, c4: 1 melee, c6: 4 melee}}
orders: {}
dice: [5]
expect: {blue: {c4: ~, c6: {melee: 4}}, lost: {blue: 1}}
says: [no room on c6]
---
case: three leave room
position: {first: red, red: {a1: chief, c3: 1 melee}, blue: {h8: chief, c4: 1 melee, c6: 3 melee}}
orders: {}
dice: [5]
expect: {blue: {c4: ~, c6: {melee: 4}}, lost: {blue: 0}}
