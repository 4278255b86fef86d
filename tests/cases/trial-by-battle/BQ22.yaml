# BQ22: The whole move is halved if it touches the feature, and fractions are kept.
case: light infantry that would only brush the stakes are held to 4.5
armies:
  red: {us: {type: light-infantry, at: [10, 7]}}
  blue: {foe: {type: infantry, at: [33, 35]}}
  defences: {stakes: {type: stakes, at: [10, 13]}}
orders: {units: {us: advance 5}}
refused: move 4.5
---
case: stopping at them is a full move
armies:
  red: {us: {type: light-infantry, at: [10, 4]}}
  blue: {foe: {type: infantry, at: [33, 35]}}
  defences: {stakes: {type: stakes, at: [10, 13]}}
orders: {units: {us: advance}}
expect: {red: {us: {at: [10, 11.9]}}}
