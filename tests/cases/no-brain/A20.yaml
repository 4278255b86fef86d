# A20: Parts of a unit may move to other squares, counting as one square's worth.
case: a square splits two ways, and three more squares move
position: {first: red, red: {a1: chief, b1: 1 melee, c1: 1 melee, e2: '2 melee, 2 projectile'}, blue: {h8: chief}}
orders: {moves: [a1-a2, b1-b2, c1-c2, e2-e3 with 2 melee, e2-f2 with 1 projectile]}
expect: {red: {e3: {melee: 2}, f2: {projectile: 1}, e2: {projectile: 1}}}
