# BQ39: A unit with the General cannot enter woods. He may join pikes or guns.
case: light infantry
terrain: {wood: {type: woods, from: [0, 6], to: [20, 20]}}
armies:
  red: {us: {type: light-infantry, at: [10, 4]}, general: {with: us}}
  blue: {foe: {type: infantry, at: [33, 35]}}
orders: {units: {us: advance 4}}
refused: cannot enter
---
case: nor can he join them there
terrain: {wood: {type: woods, from: [0, 6], to: [20, 20]}}
armies:
  red: {us: {type: light-infantry, at: [10, 6]}, general: {at: [10, 2]}}
  blue: {foe: {type: infantry, at: [33, 35]}}
orders: {units: {general: join us}}
refused: cannot enter
---
case: pikes
armies:
  red: {us: {type: pikemen, at: [10, 6]}, general: {at: [10, 2]}}
  blue: {foe: {type: infantry, at: [33, 35]}}
orders: {units: {general: join us}}
expect: {red: {general: {with: us}}}
---
case: a General who is given narrower terrain cannot join a unit outside it
types: {general: {terrain: clear-only}}
terrain: {bog: {type: rough, from: [0, 6], to: [20, 20]}}
armies:
  red: {us: {type: light-infantry, at: [10, 6]}, general: {at: [10, 2]}}
  blue: {foe: {type: infantry, at: [33, 35]}}
orders: {units: {general: join us}}
refused: cannot enter
