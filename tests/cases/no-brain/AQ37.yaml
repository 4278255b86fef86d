# AQ37: Nobody enters or crosses a blocked square. Shots pass over it.
case: no entry
terrain: {d4: blocked}
position: {first: red, red: {a1: chief, d3: 1 melee}, blue: {h8: chief}}
orders: {moves: [d3-d4]}
refused: AQ37
---
case: no passage
terrain: {d4: blocked}
position: {first: red, red: {a1: chief, d3: 1 cavalry}, blue: {h8: chief}}
orders: {moves: [d3-d5]}
refused: AQ37
---
case: cavalry go round by e3
terrain: {d4: blocked}
position: {first: red, red: {a1: chief, d3: 1 cavalry}, blue: {h8: chief}}
orders: {moves: [d3-e4]}
expect: {red: {e4: {cavalry: 1}}}
says: ['########', '### blocked']
---
case: no advance
terrain: {d4: blocked}
position: {first: red, red: {a1: chief, d3: 1 melee}, blue: {h8: chief}}
orders: {attacks: [d3 advances into d4]}
refused: AQ37
---
case: a shot passes
terrain: {d4: blocked}
position: {first: red, red: {a1: chief, d3: 1 projectile}, blue: {h8: chief, d5: 2 melee}}
orders: {attacks: [d3 at d5]}
dice: [6]
expect: {blue: {d5: {melee: 1}}}
---
case: a position cannot put figures there
terrain: {d4: blocked}
position: {first: red, red: {a1: chief, d4: 1 melee}, blue: {h8: chief}}
refused: AQ37
---
case: one key can list several squares, but a square has one terrain
terrain: {'d4, d5': blocked, d5: cover}
refused: '`terrain` lists `d5` twice'
