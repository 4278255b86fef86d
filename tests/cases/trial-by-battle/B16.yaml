# B16: Foot Knights.
case: move 4
armies: {red: {us: {type: foot-knights, at: [10, 4]}}, blue: {foe: {type: infantry, at: [33, 35]}}}
orders: {units: {us: advance 4}}
expect: {red: {us: {at: [10, 8]}}}
---
case: and no farther
armies: {red: {us: {type: foot-knights, at: [10, 4]}}, blue: {foe: {type: infantry, at: [33, 35]}}}
orders: {units: {us: advance 4.1}}
refused: move 4
---
case: not into woods
terrain: {ground: {type: woods, from: [0, 5], to: [20, 20]}}
armies: {red: {us: {type: foot-knights, at: [10, 4]}}, blue: {foe: {type: infantry, at: [33, 35]}}}
orders: {units: {us: advance 1}}
refused: cannot enter
---
case: into rough ground
terrain: {ground: {type: rough, from: [0, 5], to: [20, 20]}}
armies: {red: {us: {type: foot-knights, at: [10, 4]}}, blue: {foe: {type: infantry, at: [33, 35]}}}
orders: {units: {us: advance 1}}
expect: {red: {us: {at: [10, 5]}}}
---
case: no shooting
armies: {red: {us: {type: foot-knights, at: [10, 2]}}, blue: {foe: {type: infantry, at: [10, 8]}}}
orders: {units: {us: shoot foe}}
refused: nothing to shoot with
---
case: in melee, 1d6 with a 4 is 4 hits
armies: {red: {us: {type: foot-knights, at: [10, 4], fights: foe}}, blue: {foe: {type: infantry, at: [10, 6]}}}
orders: {}
dice: [4, 1, 6, 6, 6]
expect: {blue: {foe: {stamina: 5}}}
---
case: of two hits, a 2 fails to save and a 3 saves, leaving 5 of 6 stamina
options: {attacker: blue}
armies: {red: {us: {type: foot-knights, at: [10, 4], fights: foe}}, blue: {foe: {type: infantry, at: [10, 6]}}}
orders: {}
dice: [3, 2, 3]
expect: {red: {us: {stamina: 5}}}
