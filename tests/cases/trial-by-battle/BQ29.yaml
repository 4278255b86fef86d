# BQ29: Stakes are 6-inch lines, placed openly. They hinder both sides from either direction, and
# give no cover.
case: their owners test too, from behind
options: {attacker: blue}
armies:
  red: {us: {type: infantry, at: [30, 2]}}
  blue: {foe: {type: mounted-knights, at: [10, 16]}}
  defences: {stakes: {type: stakes, side: blue, at: [10, 13]}}
orders: {units: {foe: advance 4}}
dice: [6, 6]
expect: {blue: {foe: {at: [10, 16], stamina: ~}}}
---
case: they end 3 inches from their centre
armies:
  red: {us: {type: mounted-knights, at: [15, 10]}}
  blue: {foe: {type: infantry, at: [33, 35]}}
  defences: {stakes: {type: stakes, at: [10, 13]}}
orders: {units: {us: advance}}
expect: {red: {us: {at: [15, 19]}}}
---
case: no cover
armies:
  red: {us: {type: archers, at: [10, 4]}}
  blue: {foe: {type: infantry, at: [10, 15]}}
  defences: {stakes: {type: stakes, at: [10, 13]}}
orders: {}
dice: [5, 1, 1, 1, 1]
expect: {blue: {foe: {stamina: 2}}}
---
case: the defender places them, in its own half
options: {deployment: players}
armies: {red: {us: infantry}, blue: {foe: infantry}, defences: {stakes: {type: stakes, at: [10, 28]}}}
orders: {units: {stakes: 'at 20 22, face south-west'}}
expect: {defences: {stakes: {at: [20, 22], facing: south-west}}}
---
case: and not in the other
options: {deployment: players}
armies: {red: {us: infantry}, blue: {foe: infantry}, defences: {stakes: {type: stakes, at: [10, 28]}}}
orders: {units: {stakes: at 20 17}}
refused: BQ20
---
case: under the option they go once crossed
options: {remove-crossed: true}
armies:
  red: {us: {type: infantry, at: [10, 11]}}
  blue: {foe: {type: infantry, at: [33, 35]}}
  defences: {stakes: {type: stakes, at: [10, 13]}, pits: {type: pits, at: [25, 14]}}
orders: {units: {us: advance}}
expect: {defences: {stakes: ~, pits: {type: pits}}}
---
case: and pits once a unit is out beyond them
options: {remove-crossed: true}
armies:
  red: {us: {type: infantry, at: [10, 16], entered: south}}
  blue: {foe: {type: infantry, at: [33, 35]}}
  defences: {pits: {type: pits, at: [10, 14]}}
orders: {units: {us: advance}}
expect: {defences: ~}
