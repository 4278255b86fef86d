# AQ15: The square that can be too full is the one landed on or, as an option, either.
case: a retreat passes through four friends
position: {first: red, red: {a1: chief, c3: 1 melee}, blue: {h8: chief, c4: 1 melee, c5: 4 melee}}
orders: {}
dice: [5]
expect: {blue: {c6: {melee: 1}}, lost: {blue: 0}}
---
case: the first retreater fills the square, and the second dies
position: {first: red, red: {a1: chief, c3: 2 melee}, blue: {h8: chief, c4: 2 melee, c6: 3 melee}}
orders: {}
dice: [5, 5]
expect: {blue: {c4: ~, c6: {melee: 4}}, lost: {blue: 1}}
---
case: under the option, four friends on the way kill
options: {retreat-blocked-by: either}
position: {first: red, red: {a1: chief, c3: 1 melee}, blue: {h8: chief, c4: 1 melee, c5: 4 melee}}
orders: {}
dice: [5]
expect: {blue: {c6: ~}, lost: {blue: 1}}
