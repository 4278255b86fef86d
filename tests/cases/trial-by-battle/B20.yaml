# B20: Arbalesters.
case: move 6
armies: {red: {us: {type: arbalesters, at: [10, 4]}}, blue: {foe: {type: infantry, at: [33, 35]}}}
orders: {units: {us: advance 6}}
expect: {red: {us: {at: [10, 10]}}}
---
case: and no farther
armies: {red: {us: {type: arbalesters, at: [10, 4]}}, blue: {foe: {type: infantry, at: [33, 35]}}}
orders: {units: {us: advance 6.1}}
refused: move 6
---
case: not into woods
terrain: {ground: {type: woods, from: [0, 5], to: [20, 20]}}
armies: {red: {us: {type: arbalesters, at: [10, 4]}}, blue: {foe: {type: infantry, at: [33, 35]}}}
orders: {units: {us: advance 1}}
refused: cannot enter
---
case: into rough ground
terrain: {ground: {type: rough, from: [0, 5], to: [20, 20]}}
armies: {red: {us: {type: arbalesters, at: [10, 4]}}, blue: {foe: {type: infantry, at: [33, 35]}}}
orders: {units: {us: advance 1}}
expect: {red: {us: {at: [10, 5]}}}
---
case: shooting 1d6-1 at 18 inches, a 4 is 3 hits
armies: {red: {us: {type: arbalesters, at: [10, 2]}}, blue: {foe: {type: infantry, at: [10, 22]}}}
orders: {units: {us: shoot foe}}
dice: [4, 1, 6, 6]
expect: {blue: {foe: {stamina: 5}}}
---
case: and no farther
armies: {red: {us: {type: arbalesters, at: [10, 2]}}, blue: {foe: {type: infantry, at: [10, 22.1]}}}
orders: {units: {us: shoot foe}}
refused: is 18.1 inches away
---
case: in melee, 1d6-2 with a 4 is 2 hits
armies: {red: {us: {type: arbalesters, at: [10, 4], fights: foe}}, blue: {foe: {type: infantry, at: [10, 6]}}}
orders: {}
dice: [4, 1, 6]
expect: {blue: {foe: {stamina: 5}}}
---
case: of two hits, a 3 fails to save and a 4 saves, leaving 5 of 6 stamina
options: {attacker: blue}
armies: {red: {us: {type: arbalesters, at: [10, 4], fights: foe}}, blue: {foe: {type: infantry, at: [10, 6]}}}
orders: {}
dice: [3, 3, 4]
expect: {red: {us: {stamina: 5}}}
