# AQ34: A group moves as far as its slowest figure. With `move: 0` it neither moves nor advances.
case: three steps, through friends and round a corner
types: {runner: {move: 3}}
position: {first: red, red: {a1: chief, c2: 2 runners, c3: 4 melee}, blue: {h8: chief, d3: 1 melee, b3: 1 melee}}
orders: {moves: [c2-d4], attacks: [all hold]}
expect: {red: {d4: {runner: 2}, c2: ~}}
---
case: not four steps
types: {runner: {move: 3}}
position: {first: red, red: {a1: chief, c2: 2 runners}, blue: {h8: chief}}
orders: {moves: [c2-c6]}
refused: AQ34
---
case: cavalry hold a runner back to two steps
types: {runner: {move: 3}}
position: {first: red, red: {a1: chief, c2: {runner: 1, cavalry: 1}}, blue: {h8: chief}}
orders: {moves: [c2-c5]}
refused: for type `cavalry`, which moves 2 steps
---
case: not through enemies
types: {runner: {move: 3}}
position: {first: red, red: {a1: chief, c2: 1 runner}, blue: {h8: chief, c4: 1 melee}}
orders: {moves: [c2-c5]}
refused: the enemy bars every way
---
case: a catapult cannot move
types: {catapult: {move: 0}}
position: {first: red, red: {a1: chief, c2: 1 catapult}, blue: {h8: chief}}
orders: {moves: [c2-c3]}
refused: type `catapult` on `c2` cannot move
---
case: it stays behind when its square advances
types: {catapult: {move: 0}}
position: {first: red, red: {a1: chief, c3: {melee: 1, catapult: 1}}, blue: {h8: chief, c4: 1 melee}}
orders: {attacks: ['c3 at c4, advance']}
dice: [6, 1]
expect: {red: {c3: {catapult: 1}, c4: {melee: 1}}}
---
case: it can be driven back
types: {catapult: {move: 0}}
position: {first: blue, red: {a1: chief, c3: 1 catapult}, blue: {h8: chief, c4: 1 melee}}
orders: {}
dice: [5]
expect: {red: {c1: {catapult: 1}, c3: ~}}
