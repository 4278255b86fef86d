# The supplement's unit types (B14 to B24), in the form that a scenario's `types` takes.
mounted-knights: {move: 9, terrain: not-woods, melee: 1d6, charge: +1, save: 4+, stamina: 6, cavalry: true}
light-cavalry: {move: 12, terrain: all, shoot: 1d6-2, range: 12, melee: 1d6-2, save: 6+, stamina: 6, cavalry: true, moves-and-shoots: true}
foot-knights: {move: 4, terrain: not-woods, melee: 1d6, save: 3+, stamina: 6}
infantry: {move: 6, terrain: not-woods, melee: 1d6-1, save: 4+, stamina: 6}
archers: {move: 6, terrain: not-woods, shoot: 1d6-1, range: 18, melee: 1d6-2, save: 5+, stamina: 6}
light-infantry: {move: 9, terrain: all, melee: 1d6-2, save: 6+, stamina: 6}
arbalesters: {move: 6, terrain: not-woods, shoot: 1d6-1, range: 18, melee: 1d6-2, save: 4+, stamina: 6, slow-fire: true, piercing: true, pavises: true}
handgunners: {move: 6, terrain: not-woods, shoot: 1d6-1, range: 18, melee: 1d6-2, save: 5+, stamina: 6, slow-fire: true, fear: true}
pikemen: {move: 4, terrain: clear-only, melee: 1d6+1, save: 3+, stamina: 6, slow-turning: true}
artillery: {move: 2, terrain: clear-only, shoot: 1d6-2, range: 30, melee: none, save: 5+, stamina: 3, slow-fire: true, fear: true, width: 2}
general: {move: 12, terrain: not-woods, melee: +1, courage: +1, width: 1, depth: 1}
