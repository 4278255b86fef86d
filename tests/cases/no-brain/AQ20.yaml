# AQ20: A retreater can be hit again that turn.
case: driven from c4 to c6, where d6 kills it
position: {first: red, red: {a1: chief, c3: 1 melee, d6: 1 melee}, blue: {h8: chief, c4: 1 melee}}
orders: {}
dice: [5, 6]
expect: {blue: {c4: ~, c6: ~}, lost: {blue: 1}}
