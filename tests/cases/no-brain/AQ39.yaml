# AQ39: Deployment skips blocked squares, and goes on to the next rank.
case: with c1 blocked, the last four figures stand on b2
terrain: {c1: blocked}
set-up: [46 highest, 6, 1]
expect:
  red: {b1: {chief: 1, melee: 3}, c1: ~, f1: {melee: 4}, g1: {projectile: 4}, b2: {projectile: 4}}
  blue: {c8: {melee: 4}, b7: ~}
---
case: five squares of Red's half hold only 20 figures
terrain: {
  b1: blocked, c1: blocked, d1: blocked, e1: blocked, f1: blocked, g1: blocked,
  b2: blocked, c2: blocked, d2: blocked, e2: blocked, f2: blocked, g2: blocked,
  b3: blocked, c3: blocked, d3: blocked, e3: blocked, f3: blocked, g3: blocked, b4: blocked}
refused: AQ39
---
case: a carried figure that has no place of its own skips d1 for e1
after:
  case: a chief and one melee figure
  position: {first: red, red: {a1: chief, b1: 1 melee}, blue: {h8: chief}}
carry: {red: 0}
terrain: {d1: blocked}
position: {first: red, red: {a1: chief}, blue: {h8: chief}}
expect: {red: {a1: {chief: 1}, e1: {melee: 1}}}
