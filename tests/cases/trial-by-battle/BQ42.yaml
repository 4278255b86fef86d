# BQ42: Defences belong to the scenario. No unit starts in melee. A unit with no place of the
# scenario's stands in the deployment zone, or else as far back as it can.
case: defences
after:
  case: Red has stakes
  armies:
    red:
      vet: {type: infantry, at: [10, 10]}
    blue: {foe: {type: infantry, at: [33, 35]}}
    defences: {old-stakes: {type: stakes, side: red, at: [20, 12]}}
carry: {red: 0}
armies:
  red: {us: {type: infantry, at: [10, 4]}}
  blue: {foe: {type: infantry, at: [33, 35]}}
  defences: {new-pits: {type: pits, side: red, at: [25, 10]}}
expect: {defences: {old-stakes: ~, new-pits: {type: pits}}}
---
case: a melee ends with its battle
after:
  case: the unit is in a melee
  armies:
    red:
      vet: {type: infantry, at: [10, 10], fights: foe}
    blue: {foe: {type: infantry, at: [10, 12], fights: vet}}
carry: {red: 0}
armies:
  red: {us: {type: infantry, at: [10, 4]}}
  blue: {foe: {type: infantry, at: [33, 35]}}
expect: {red: {vet: {at: [10, 4], fights: ~}}}
---
case: a base 2 inches deep stands within 6 inches of its edge
after:
  case: one unit survives
  armies:
    red:
      vet: {type: infantry, at: [10, 10]}
    blue: {foe: {type: infantry, at: [33, 35]}}
carry: {red: 1}
armies:
  red: {us: {type: infantry, at: [4, 16]}}
  blue: {foe: {type: infantry, at: [33, 35]}}
expect: {red: {us: {at: [4, 16]}, vet: {at: [2 to 34, 1 to 5]}}}
---
case: with a lake over the zone, it stands on the shore
after:
  case: one unit survives
  armies:
    red:
      vet: {type: infantry, at: [10, 10]}
    blue: {foe: {type: infantry, at: [33, 35]}}
carry: {red: 1}
terrain: {mere: {type: lake, from: [0, 0], to: [36, 8]}}
armies:
  red: {us: {type: infantry, at: [4, 16]}}
  blue: {foe: {type: infantry, at: [33, 35]}}
expect: {red: {vet: {at: [2 to 34, 9]}}}
---
case: the players may deploy a carried army
after:
  case: one unit survives
  armies:
    red:
      vet: {type: infantry, at: [10, 10]}
    blue: {foe: {type: infantry, at: [33, 35]}}
carry: {red: 0}
options: {deployment: players, attacker: blue}
armies:
  red: {us: {type: infantry, at: [10, 4]}}
  blue: {foe: {type: infantry, at: [33, 35]}}
orders: {units: {vet: at 20 3}}
expect: {red: {vet: {at: [20, 3]}}}
