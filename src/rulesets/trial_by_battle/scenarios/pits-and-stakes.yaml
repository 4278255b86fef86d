# A scenario of Turnseal's own, after the battles of the Hundred Years War.
# Red, the French, must drive Blue, the English, from the ridge.
rules: trial-by-battle
options:
  round-limit: 12
  deployment: fixed       # or `players`, to let each side move its units and defences first
terrain:
  the-ridge: {type: hill, from: [4, 29], to: [32, 36]}
  the-wood: {type: woods, from: [0, 22], to: [4, 36]}
  the-marsh: {type: rough, from: [32, 20], to: [36, 30]}
  the-hedge: {type: hedge, from: [31, 12], to: [36, 12]}
  the-ford: {type: ford, from: [0, 11], to: [5, 12]}
  the-brook: {type: stream, from: [0, 11], to: [8, 12]}
objectives: [the-ridge]
armies:
  red:
    vanguard: {type: mounted-knights, at: [12, 5]}
    chivalry: {type: mounted-knights, at: [24, 5]}
    genoese: {type: arbalesters, at: [18, 5], pavises: false}
    men-at-arms: {type: foot-knights, at: [18, 2]}
    militia: {type: infantry, at: [29, 4]}
    squires: {type: mounted-knights, at: [6, 4]}
    general: {with: vanguard}
  blue:
    west-bows: {type: archers, at: [8, 31]}
    knights: {type: foot-knights, at: [15, 31]}
    retinue: {type: infantry, at: [21, 31]}
    east-bows: {type: archers, at: [28, 31]}
    welsh: {type: light-infantry, at: [2, 32]}
    general: {with: knights}
  defences:
    west-stakes: {type: stakes, side: blue, at: [8, 29]}
    east-stakes: {type: stakes, side: blue, at: [28, 29]}
    the-pits: {type: pits, side: blue, at: [15, 25]}
    the-ditches: {type: ditches, side: blue, at: [21, 25]}
