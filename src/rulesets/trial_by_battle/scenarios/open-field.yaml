# A scenario of Turnseal's own. The armies and the ground are alike for both sides.
# Points are inches east and north of the south-west corner; a unit's is its centre.
rules: trial-by-battle
options:
  deployment: fixed       # or `players`, to let each side move its units first
terrain:
  the-hill: {type: hill, from: [14, 15], to: [22, 21]}
  west-wood: {type: woods, from: [0, 19], to: [4, 25]}
  east-wood: {type: woods, from: [32, 11], to: [36, 17]}
objectives: [the-hill]
armies:
  red:
    knights-1: {type: mounted-knights, at: [8, 4]}
    bows-1: {type: archers, at: [13, 5]}
    foot-1: {type: foot-knights, at: [18, 5]}
    spears-1: {type: infantry, at: [23, 5]}
    horse-1: {type: light-cavalry, at: [28, 5]}
    scouts-1: {type: light-infantry, at: [33, 4]}
    general: {at: [18, 2]}
  blue:
    knights-2: {type: mounted-knights, at: [28, 32]}
    bows-2: {type: archers, at: [23, 31]}
    foot-2: {type: foot-knights, at: [18, 31]}
    spears-2: {type: infantry, at: [13, 31]}
    horse-2: {type: light-cavalry, at: [8, 31]}
    scouts-2: {type: light-infantry, at: [3, 32]}
    general: {at: [18, 34]}
