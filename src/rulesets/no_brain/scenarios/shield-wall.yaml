# A scenario of Turnseal's own. The lines stand one square apart, so blows fall at once.
# Red's baseline is rank 1. Leave out `first` to roll for the initiative.
rules: no-brain
position:
  first: red
  red:
    c3: {melee: 3, projectile: 1}
    d3: {melee: 4}
    e3: {melee: 2, projectile: 2}
    f3: {melee: 3, projectile: 1}
    d2: {chief: 1, melee: 2, projectile: 1}
    f2: {melee: 1, projectile: 3}
  blue:
    c5: {melee: 3, projectile: 1}
    d5: {melee: 2, projectile: 2}
    e5: {melee: 4}
    f5: {melee: 3, projectile: 1}
    c6: {melee: 1, projectile: 3}
    e6: {chief: 1, melee: 2, projectile: 1}
