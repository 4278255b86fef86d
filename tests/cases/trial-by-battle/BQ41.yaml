# BQ41: A lost General returns on 4+, or else the army fights without one. An army that has none,
# living or lost, gets the scenario's.
case: he returns on a 4
after:
  case: he is lost
  armies:
    red:
      us: {type: infantry, at: [10, 4]}
      general: {at: [10, 1], stamina: 0}
    blue: {foe: {type: infantry, at: [33, 35]}}
carry: {red: 0}
armies:
  red: {us: {type: infantry, at: [10, 4]}, general: {at: [20, 2]}}
  blue: {foe: {type: infantry, at: [33, 35]}}
set-up: [4]
expect: {red: {general: {type: general}}}
---
case: on a 3 the scenario's General does not replace him
after:
  case: he is lost
  armies:
    red:
      us: {type: infantry, at: [10, 4]}
      general: {at: [10, 1], stamina: 0}
    blue: {foe: {type: infantry, at: [33, 35]}}
carry: {red: 0}
armies:
  red: {us: {type: infantry, at: [10, 4]}, general: {at: [20, 2]}}
  blue: {foe: {type: infantry, at: [33, 35]}}
set-up: [3]
expect: {red: {general: ~, us: {type: infantry}}}
---
case: an army that never had one
after:
  case: there is no General
  armies:
    red:
      us: {type: infantry, at: [10, 4]}
    blue: {foe: {type: infantry, at: [33, 35]}}
carry: {red: 0}
armies:
  red: {us: {type: infantry, at: [10, 4]}, general: {at: [20, 2]}}
  blue: {foe: {type: infantry, at: [33, 35]}}
expect: {red: {general: {at: [20, 2]}}}
