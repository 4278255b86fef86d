# CQ53: All but the dead survive, with their names, wounds, weapons and horses. Fear, disgrace and
# duels end with the fight.
case: what a survivor keeps
after:
  case: all three survive
  armies:
    red:
      hugh: {type: knight, at: [10, 10], mounted: true, wound: light}
      odo: {type: knight, at: [14, 10], mounted: false}
      wat: {type: sergeant, at: [18, 10], weapon: bill, fled: true}
    blue: {foe: {type: sergeant, at: [33, 35]}}
carry: {red: 0}
armies:
  red: {us: {type: sergeant, at: [10, 4]}}
  blue: {foe: {type: sergeant, at: [33, 35]}}
expect:
  red:
    hugh: {type: knight, mounted: true, wound: light}
    odo: {type: knight, mounted: ~}
    wat: {weapon: bill, fled: ~}
    us: ~
---
case: what ends with the fight
after:
  case: a duel, a flight and a disgrace
  armies:
    red:
      hugh: {type: knight, at: [10, 10], duel: guy}
      odo: {type: knight, at: [14, 10], disgraced: true}
      wat: {type: sergeant, at: [18, 10], fleeing: true}
    blue: {guy: {type: knight, at: [10, 20], duel: hugh}}
carry: {red: 0}
armies:
  red: {us: {type: sergeant, at: [10, 4]}}
  blue: {foe: {type: sergeant, at: [33, 35]}}
expect: {red: {hugh: {duel: ~}, odo: {disgraced: ~}, wat: {fleeing: ~}}}
