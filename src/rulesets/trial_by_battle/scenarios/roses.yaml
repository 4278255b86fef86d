# A scenario of Turnseal's own, after the Wars of the Roses. Red is Lancaster and Blue is York.
# A river shuts off the eastern meadows, and both sides want the village and the common.
rules: trial-by-battle
options:
  attacker: blue
  deployment: fixed       # or `players`, to let each side move its units first
types:
  billmen: {like: infantry, melee: 1d6}
terrain:
  the-village: {type: town, from: [2, 15], to: [8, 21]}
  the-common: {type: hill, from: [21, 16], to: [27, 20]}
  the-road: {type: road, from: [8, 17], to: [36, 19]}
  the-river: {type: river, from: [30, 10], to: [32, 26]}
  the-bridge: {type: bridge, from: [30, 15], to: [32, 21]}
  mill-pond: {type: lake, from: [30, 26], to: [36, 29]}
  fish-pond: {type: lake, from: [30, 7], to: [36, 10]}
  south-wall: {type: wall, from: [1, 13], to: [6, 13]}
  north-wall: {type: wall, from: [1, 23], to: [6, 23]}
objectives: [the-village, the-common]
armies:
  red:
    welsh-bills: {type: billmen, at: [4, 5]}
    french-pikes: {type: pikemen, at: [10, 5]}
    bombards: {type: artillery, at: [14.5, 5]}
    crossbows: {type: arbalesters, at: [19, 5]}
    oxford: {type: foot-knights, at: [25, 5]}
    prickers: {type: light-cavalry, at: [31, 4]}
    general: {with: oxford}
  blue:
    kent-levy: {type: infantry, at: [4, 31]}
    german-pikes: {type: pikemen, at: [10, 31]}
    serpentines: {type: artillery, at: [14.5, 31]}
    burgundians: {type: handgunners, at: [19, 31]}
    hastings: {type: foot-knights, at: [25, 31]}
    scourers: {type: light-cavalry, at: [31, 32], stamina: 5}
    general: {with: hastings}
