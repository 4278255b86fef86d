# A5: Figures are drawn one at a time, so groups are mixed.
case: Blue's d24 and d23 swap its last two projectiles with figures 5 and 9
set-up: [23 highest, 5, 9, 21 highest, 6, 1]
expect:
  blue: {c8: {melee: 3, projectile: 1}, d8: {melee: 3, projectile: 1}, g8: {melee: 2, projectile: 2}}
