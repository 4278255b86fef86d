# BQ14: Woods admit only "All" units, at full speed. Rough, streams, towns, walls and hedges are
# difficult. Lakes and rivers are impassable but at crossings. Hills, roads, bridges and fords are
# clear.
case: light infantry through woods at full speed
terrain: {wood: {type: woods, from: [0, 6], to: [20, 20]}}
armies:
  red: {us: {type: light-infantry, at: [10, 4]}}
  blue: {foe: {type: infantry, at: [33, 35]}}
orders: {units: {us: advance}}
expect: {red: {us: {at: [10, 13]}}}
---
case: five kinds halve a move
terrain:
  a: {type: rough, from: [1, 6], to: [5, 7]}
  b: {type: stream, from: [7, 6], to: [11, 7]}
  c: {type: town, from: [13, 6], to: [17, 7]}
  d: {type: wall, from: [19, 6], to: [23, 6]}
  e: {type: hedge, from: [25, 6], to: [29, 6]}
armies:
  red: {v: {type: infantry, at: [3, 4]}, w: {type: infantry, at: [9, 4]}, x: {type: infantry, at: [15, 4]}, y: {type: infantry, at: [21, 4]}, z: {type: infantry, at: [27, 4]}}
  blue: {foe: {type: infantry, at: [33, 35]}}
orders: {units: {v w x y z: advance}}
expect: {red: {v: {at: [3, 7]}, w: {at: [9, 7]}, x: {at: [15, 7]}, y: {at: [21, 7]}, z: {at: [27, 7]}}}
---
case: water stops all, but pikes use a bridge, a ford, a road through woods and a hill
terrain:
  lake: {type: lake, from: [0, 6], to: [6, 8]}
  river: {type: river, from: [6, 6], to: [24, 8]}
  bridge: {type: bridge, from: [13, 6], to: [17, 8]}
  ford: {type: ford, from: [19, 6], to: [23, 8]}
  wood: {type: woods, from: [24, 6], to: [30, 8]}
  road: {type: road, from: [25, 0], to: [29, 20]}
  hill: {type: hill, from: [30, 6], to: [36, 12]}
armies:
  red: {u: {type: light-infantry, at: [3, 4]}, v: {type: light-infantry, at: [9, 4]}, w: {type: pikemen, at: [15, 4]}, x: {type: pikemen, at: [21, 4]}, y: {type: pikemen, at: [27, 4]}, z: {type: pikemen, at: [33, 4]}}
  blue: {foe: {type: infantry, at: [33, 35]}}
orders: {units: {u v w x y z: advance}}
expect: {red: {u: {at: [3, 5]}, v: {at: [9, 5]}, w: {at: [15, 8]}, x: {at: [21, 8]}, y: {at: [27, 8]}, z: {at: [33, 8]}}}
