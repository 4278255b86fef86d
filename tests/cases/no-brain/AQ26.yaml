# AQ26: The blind draw's pool is 40 melee and 20 projectile figures, and each side draws 23.
case: a 1 on the d60 swaps the pool's last projectile figure into Red's first draw
options: {blind-draw: true}
set-up: [1, 104 highest, 6, 1]
expect:
  red: {b1: {chief: 1, melee: 3}, g1: {melee: 3, projectile: 1}}
  blue: {b8: {chief: 1, melee: 3}, f8: {melee: 2, projectile: 2}, g8: {projectile: 4}}
