# BQ26: A unit that fails stands where it began: no pivot, charge or shot.
case: light cavalry neither turn nor shoot
armies:
  red: {us: {type: light-cavalry, at: [10, 10]}}
  blue: {foe: {type: infantry, at: [10, 22]}}
  defences: {stakes: {type: stakes, at: [10, 13]}}
orders: {units: {us: 'advance 4, face north-east, shoot foe'}}
dice: [6, 6]
expect: {red: {us: {at: [10, 10], facing: north}}, blue: {foe: {stamina: ~}}}
---
case: a later move that they now block goes as far as is legal
armies:
  red: {us: {type: mounted-knights, at: [10, 10]}, foot: {type: infantry, at: [10, 5]}}
  blue: {foe: {type: infantry, at: [33, 35]}}
  defences: {stakes: {type: stakes, at: [10, 13]}}
orders: {units: {us: advance 4, foot: advance 6}}
dice: [6, 6]
expect: {red: {foot: {at: [10, 8]}}}
says: [is blocked by cavalry]
---
case: or takes its second order
armies:
  red: {us: {type: mounted-knights, at: [10, 10]}, foot: {type: infantry, at: [10, 5]}}
  blue: {foe: {type: infantry, at: [33, 35]}}
  defences: {stakes: {type: stakes, at: [10, 13]}}
orders: {units: {us: advance 4, foot: {move: advance 6, otherwise: move east 5}}}
dice: [6, 6]
expect: {red: {foot: {at: [15, 5]}}}
---
case: which is not used if they pass
armies:
  red: {us: {type: mounted-knights, at: [10, 10]}, foot: {type: infantry, at: [10, 5]}}
  blue: {foe: {type: infantry, at: [33, 35]}}
  defences: {stakes: {type: stakes, at: [10, 13]}}
orders: {units: {us: advance 4, foot: {move: advance 6, otherwise: move east 5}}}
dice: [1, 1]
expect: {red: {foot: {at: [10, 11]}}}
