# A33: Option: a blind draw from a larger pool, so the armies' mixes may differ.
case: from the unshuffled pool Red draws no projectile figure, and Blue six
options: {blind-draw: true}
set-up: [105 highest, 6, 1]
says: ['Red draws 23 melee', '17 melee', '6 projectile']
expect: {red: {g1: {melee: 4}}, blue: {f8: {melee: 2, projectile: 2}, g8: {projectile: 4}}}
