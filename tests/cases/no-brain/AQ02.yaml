# AQ2: Four figures are dealt to each of files b to g or, as an option, three to every file.
case: three to every file
options: {deployment: every-file}
set-up: [46 highest, 6, 1]
expect:
  red: {a1: {chief: 1, melee: 2}, b1: {melee: 3}, e1: {melee: 3}, f1: {melee: 1, projectile: 2}, h1: {projectile: 3}}
  blue: {a8: {chief: 1, melee: 2}, h8: {projectile: 3}}
