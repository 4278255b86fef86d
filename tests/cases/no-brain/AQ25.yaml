# AQ25: Four cavalry replace four foot. They may turn and pass friends, but not enemies.
case: the army
options: {cavalry: true}
set-up: [46 highest, 6, 1]
expect: {red: {b1: {chief: 1, cavalry: 3}, c1: {cavalry: 1, melee: 3}, e1: {melee: 4}, f1: {projectile: 4}}}
---
case: through friends, round a corner, and each figure at its own rate
position: {first: red, red: {c2: 'chief, 2 cavalry', c3: 4 melee}, blue: {h8: chief}}
orders: {moves: [c2-c4 with 1 cavalry, c2-d3 with 1 cavalry, c2-b2 with chief]}
expect: {red: {c4: {cavalry: 1}, d3: {cavalry: 1}, b2: {chief: 1}}}
---
case: not through enemies
position: {first: red, red: {a1: chief, c2: 1 cavalry}, blue: {h8: chief, c3: 1 melee}}
orders: {moves: c2-c4}
refused: AQ25
---
case: foot cannot ride along
position: {first: red, red: {c2: 'chief, 1 cavalry'}, blue: {h8: chief}}
orders: {moves: c2-c4}
refused: AQ25
