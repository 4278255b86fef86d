# A2: Each army has 16 melee and 8 projectile figures.
case: highest faces swap nothing, so each army is dealt in its unshuffled order
set-up: [46 highest, 6, 1]
expect:
  red: {b1: {chief: 1, melee: 3}, c1: {melee: 4}, d1: {melee: 4}, e1: {melee: 4}, f1: {projectile: 4}, g1: {projectile: 4}, a1: ~, h1: ~}
  blue: {b8: {chief: 1, melee: 3}, c8: {melee: 4}, d8: {melee: 4}, e8: {melee: 4}, f8: {projectile: 4}, g8: {projectile: 4}, a8: ~, h8: ~}
