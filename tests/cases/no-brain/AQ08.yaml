# AQ8: A diagonal is not adjacent.
case: melee figures cannot fight across a corner
position: {first: red, red: {a1: chief, c3: 4 melee}, blue: {h8: chief, d4: 1 melee}}
orders: {attacks: c3 at d4}
refused: A12
