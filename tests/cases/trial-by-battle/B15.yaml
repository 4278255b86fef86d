# B15: Light Cavalry.
case: move 12
armies: {red: {us: {type: light-cavalry, at: [10, 4]}}, blue: {foe: {type: infantry, at: [33, 35]}}}
orders: {units: {us: advance 12}}
expect: {red: {us: {at: [10, 16]}}}
---
case: and no farther
armies: {red: {us: {type: light-cavalry, at: [10, 4]}}, blue: {foe: {type: infantry, at: [33, 35]}}}
orders: {units: {us: advance 12.1}}
refused: move 12
---
case: into woods
terrain: {ground: {type: woods, from: [0, 5], to: [20, 20]}}
armies: {red: {us: {type: light-cavalry, at: [10, 4]}}, blue: {foe: {type: infantry, at: [33, 35]}}}
orders: {units: {us: advance 1}}
expect: {red: {us: {at: [10, 5]}}}
---
case: into rough ground
terrain: {ground: {type: rough, from: [0, 5], to: [20, 20]}}
armies: {red: {us: {type: light-cavalry, at: [10, 4]}}, blue: {foe: {type: infantry, at: [33, 35]}}}
orders: {units: {us: advance 1}}
expect: {red: {us: {at: [10, 5]}}}
---
case: shooting 1d6-2 at 12 inches, a 4 is 2 hits
armies: {red: {us: {type: light-cavalry, at: [10, 2]}}, blue: {foe: {type: infantry, at: [10, 16]}}}
orders: {units: {us: shoot foe}}
dice: [4, 1, 6]
expect: {blue: {foe: {stamina: 5}}}
---
case: and no farther
armies: {red: {us: {type: light-cavalry, at: [10, 2]}}, blue: {foe: {type: infantry, at: [10, 16.1]}}}
orders: {units: {us: shoot foe}}
refused: is 12.1 inches away
---
case: in melee, 1d6-2 with a 4 is 2 hits
armies: {red: {us: {type: light-cavalry, at: [10, 4], fights: foe}}, blue: {foe: {type: infantry, at: [10, 6]}}}
orders: {}
dice: [4, 1, 6]
expect: {blue: {foe: {stamina: 5}}}
---
case: of two hits, a 5 fails to save and a 6 saves, leaving 5 of 6 stamina
options: {attacker: blue}
armies: {red: {us: {type: light-cavalry, at: [10, 4], fights: foe}}, blue: {foe: {type: infantry, at: [10, 6]}}}
orders: {}
dice: [3, 5, 6]
expect: {red: {us: {stamina: 5}}}
