# A35: Option: huscarls get a combat bonus.
case: a melee figure's 5 drives back, and a huscarl's kills
position: {first: red, red: {a1: chief, c3: '1 melee, 1 huscarl'}, blue: {h8: chief, c4: 4 melee}}
orders: {}
dice: [5, 5]
expect: {blue: {c4: {melee: 2}, c6: {melee: 1}}, lost: {blue: 1}}
says: [5 5+1]
