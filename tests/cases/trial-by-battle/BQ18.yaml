# BQ18: He dies with his unit. Alone he is no target, and if overrun he joins the nearest unit
# that he can.
case: his death does not end the game
armies:
  red: {us: {type: infantry, at: [10, 4], fights: foe}}
  blue: {foe: {type: infantry, at: [10, 6], stamina: 1}, other: {type: infantry, at: [33, 35]}, general: {with: foe}}
orders: {}
dice: [2, 1]
expect: {blue: {general: {stamina: 0}}}
---
case: no target
armies:
  red: {us: {type: archers, at: [10, 4]}}
  blue: {foe: {type: infantry, at: [33, 35]}, general: {at: [10, 10]}}
orders: {units: {us: shoot general}}
refused: BQ18
---
case: overrun
armies:
  red: {us: {type: infantry, at: [10, 4]}}
  blue: {near: {type: infantry, at: [10, 16]}, far: {type: infantry, at: [20, 12]}, general: {at: [10, 8]}}
orders: {units: {us: advance 6}}
expect: {blue: {general: {with: near}}}
---
case: to the unit that he prefers
options: {attacker: blue}
armies:
  red: {us: {type: infantry, at: [10, 4]}}
  blue: {near: {type: infantry, at: [10, 16]}, far: {type: infantry, at: [20, 12]}, general: {at: [10, 8]}}
orders: {standing: {refuge: far}}
then: [{orders: {units: {us: advance 6}}}]
expect: {blue: {general: {with: far}}}
---
case: with none in reach he is lost
armies:
  red: {us: {type: infantry, at: [10, 4]}}
  blue: {foe: {type: infantry, at: [33, 35]}, general: {at: [10, 8]}}
orders: {units: {us: advance 6}}
expect: {blue: {general: {stamina: 0}}}
