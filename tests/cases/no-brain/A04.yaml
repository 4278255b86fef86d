# A4: Figures deploy at random on their own baseline.
case: a 1 on Red's d24 swaps the last figure, a projectile, with the first, the chief
set-up: [1, 45 highest, 6, 1]
expect:
  red: {b1: {melee: 3, projectile: 1}, g1: {chief: 1, projectile: 3}}
  blue: {b8: {chief: 1, melee: 3}, g8: {projectile: 4}}
