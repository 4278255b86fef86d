# AQ33: An army is still 24 figures, and melee figures fill what the counts leave.
case: four slingers replace four of the 15 melee figures
types: {slinger: {range: 3}}
set-up: [46 highest, 6, 1]
expect: {red: {b1: {chief: 1, melee: 3}, d1: {melee: 4}, e1: {projectile: 4}, f1: {projectile: 4}, g1: {slinger: 4}}}
---
case: counts of 2, 0 and 6 leave 15 melee figures
types: {cavalry: {count: 2}, projectile: {count: 0}, slinger: {count: 6}}
set-up: [46 highest, 6, 1]
expect: {blue: {b8: {chief: 1, cavalry: 2, melee: 1}, e8: {melee: 4}, f8: {melee: 2, slinger: 2}, g8: {slinger: 4}}}
---
case: listing a built-in type puts four in the army
types: {huscarl: {dice: 2}}
set-up: [46 highest, 6, 1]
expect: {red: {b1: {chief: 1, huscarl: 3}, c1: {huscarl: 1, melee: 3}}}
---
case: in an unshuffled pool Red draws 23 melee figures and Blue 17, of which 4 ride and 11 are slingers
options: {blind-draw: true, cavalry: true}
types: {slinger: {count: 11}}
set-up: [105 highest, 6, 1]
expect:
  red: {c1: {cavalry: 1, melee: 3}, e1: {melee: 1, slinger: 3}}
  blue: {c8: {cavalry: 1, melee: 2, projectile: 1}, e8: {projectile: 1, slinger: 3}}
---
case: 16 slingers and 8 projectile figures leave no room for the chief
types: {slinger: {count: 16}}
refused: AQ33
---
case: the chief takes no count
types: {chief: {count: 2}}
refused: AQ33
---
case: a blind draw decides the number of projectile figures
options: {blind-draw: true}
types: {projectile: {count: 4}}
refused: AQ33
