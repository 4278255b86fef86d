# B24: The General moves 12, not in woods, and adds 1 to melee hits.
case: move 12
armies:
  red: {us: {type: infantry, at: [30, 4]}, general: {at: [10, 4]}}
  blue: {foe: {type: infantry, at: [33, 35]}}
orders: {units: {general: go to 10 16}}
expect: {red: {general: {at: [10, 16]}}}
---
case: and no farther
armies:
  red: {us: {type: infantry, at: [30, 4]}, general: {at: [10, 4]}}
  blue: {foe: {type: infantry, at: [33, 35]}}
orders: {units: {general: go to 10 16.1}}
refused: move 12
---
case: not into woods
terrain: {ground: {type: woods, from: [0, 5], to: [20, 20]}}
armies:
  red: {us: {type: infantry, at: [30, 4]}, general: {at: [10, 4]}}
  blue: {foe: {type: infantry, at: [33, 35]}}
orders: {units: {general: go to 10 6}}
refused: cannot enter
---
case: infantry's 2 is 2 hits with him
armies:
  red: {us: {type: infantry, at: [10, 4], fights: foe}, general: {with: us}}
  blue: {foe: {type: infantry, at: [10, 6]}}
orders: {}
dice: [2, 1, 1]
expect: {blue: {foe: {stamina: 4}}}
