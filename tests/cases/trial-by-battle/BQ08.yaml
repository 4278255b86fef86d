# BQ8: Nobody shoots into or out of a melee.
case: into
armies:
  red: {us: {type: archers, at: [10, 4]}, them: {type: infantry, at: [10, 18], facing: south, fights: foe}}
  blue: {foe: {type: infantry, at: [10, 16], facing: north}}
orders: {units: {us: shoot foe}}
refused: BQ8
---
case: out of
armies:
  red: {us: {type: archers, at: [10, 4], fights: foe}}
  blue: {foe: {type: infantry, at: [10, 6]}, other: {type: infantry, at: [18, 16]}}
orders: {units: {us: shoot other}}
refused: BQ8
