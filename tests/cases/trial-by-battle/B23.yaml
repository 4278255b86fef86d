# B23: Artillery.
case: move 2
armies: {red: {us: {type: artillery, at: [10, 4]}}, blue: {foe: {type: infantry, at: [33, 35]}}}
orders: {units: {us: advance 2}}
expect: {red: {us: {at: [10, 6]}}}
---
case: and no farther
armies: {red: {us: {type: artillery, at: [10, 4]}}, blue: {foe: {type: infantry, at: [33, 35]}}}
orders: {units: {us: advance 2.1}}
refused: move 2
---
case: not into woods
terrain: {ground: {type: woods, from: [0, 5], to: [20, 20]}}
armies: {red: {us: {type: artillery, at: [10, 4]}}, blue: {foe: {type: infantry, at: [33, 35]}}}
orders: {units: {us: advance 1}}
refused: cannot enter
---
case: nor rough ground
terrain: {ground: {type: rough, from: [0, 5], to: [20, 20]}}
armies: {red: {us: {type: artillery, at: [10, 4]}}, blue: {foe: {type: infantry, at: [33, 35]}}}
orders: {units: {us: advance 1}}
refused: cannot enter
---
case: shooting 1d6-2 at 30 inches, a 4 is 2 hits
armies: {red: {us: {type: artillery, at: [10, 2]}}, blue: {foe: {type: infantry, at: [10, 34]}}}
orders: {units: {us: shoot foe}}
dice: [4, 1, 6]
expect: {blue: {foe: {stamina: 5}}}
---
case: and no farther
armies: {red: {us: {type: artillery, at: [10, 2]}}, blue: {foe: {type: infantry, at: [10, 34.1]}}}
orders: {units: {us: shoot foe}}
refused: is 30.1 inches away
---
case: of two hits, a 4 fails to save and a 5 saves, leaving 2 of 3 stamina
options: {attacker: blue}
armies: {red: {us: {type: artillery, at: [10, 4], fights: foe}}, blue: {foe: {type: infantry, at: [10, 6]}}}
orders: {}
dice: [3, 4, 5]
expect: {red: {us: {stamina: 2}}}
