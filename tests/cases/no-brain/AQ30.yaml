# AQ30: Reinforcements have the mix of the scenario's army, without its chief, and join up to the
# limit of 64. There is no blind draw.
case: three from an army of 4 melee and 2 projectile figures
after:
  case: only the chief is left
  position: {first: red, red: {a1: chief}, blue: {h8: chief}}
carry: {red: 3}
position: {first: red, red: {a1: chief, b1: 4 melee, c1: 2 projectile}, blue: {h8: chief}}
expect: {red: {a1: {chief: 1}, b1: {melee: 2}, c1: {projectile: 1}}}
---
case: an army of 63 takes one of three
after:
  case: 63 survive
  position:
    first: red
    red: {
      b1: 4 melee, c1: 4 melee, d1: 4 melee, e1: 4 melee, f1: 4 melee,
      g1: 4 melee, h1: 4 melee, a2: 4 melee, b2: 4 melee, c2: 4 melee,
      d2: 4 melee, e2: 4 melee, f2: 4 melee, g2: 4 melee, h2: 4 melee,
      a1: {chief: 1, melee: 2}
      }
    blue: {h8: chief}
carry: {red: 3}
position: {first: red, red: {a1: chief, h4: 3 projectile}, blue: {h8: chief}}
says: [2 projectile cannot join]
# The two places left over on h4 go to melee figures (AQ31).
expect: {red: {h4: {melee: 2, projectile: 1}}}
---
case: no pool is shuffled, so Blue has the usual 8 projectile figures
after:
  case: two survive
  position: {first: red, red: {a1: {chief: 1, melee: 1}}, blue: {h8: chief}}
carry: {red: 0}
options: {blind-draw: true}
set-up: [24 highest, 6, 1]
expect:
  red: {b1: {chief: 1, melee: 1}, c1: ~}
  blue: {e8: {melee: 4}, f8: {projectile: 4}, g8: {projectile: 4}}
