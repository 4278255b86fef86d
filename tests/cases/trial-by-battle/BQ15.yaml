# BQ15: A unit that fails a courage test breaks, and is removed.
case: with 4 stamina left
armies:
  red: {us: {type: handgunners, at: [10, 4]}}
  blue: {foe: {type: infantry, at: [10, 16]}, other: {type: infantry, at: [33, 35]}}
orders: {}
dice: [3, 1, 1, 4, 4]
expect: {blue: {foe: {stamina: 0}}}
---
case: under the option it loses 1 more
options: {failed-courage: weakened}
armies:
  red: {us: {type: handgunners, at: [10, 4]}}
  blue: {foe: {type: infantry, at: [10, 16]}}
orders: {}
dice: [3, 1, 1, 4, 4]
expect: {blue: {foe: {stamina: 3}}}
