# A6: A square holds at most four figures.
case: four may gather
position: {first: red, red: {a1: chief, c3: 3 melee, c2: 1 melee}, blue: {h8: chief}}
orders: {moves: c2-c3}
expect: {red: {c3: {melee: 4}, c2: ~}}
---
case: five may not
position: {first: red, red: {a1: chief, c3: 3 melee, c2: 2 melee}, blue: {h8: chief}}
orders: {moves: c2-c3}
refused: A6
---
case: nor may a scenario start with five
position: {first: red, red: {a1: 'chief, 4 melee'}, blue: {h8: chief}}
refused: A6
