# BQ2: Points are inches east and north. There are eight facings. Bases are 4 by 2, and guns 2 by
# 2.
case: a point and a facing
armies:
  red: {us: {type: infantry, at: [10, 17]}}
  blue: {foe: {type: infantry, at: [33, 35]}}
orders: {units: {us: 'go to 12 20.5, face NE'}}
expect: {red: {us: {at: [12, 20.5], facing: north-east}}}
---
case: a gun fits 3 inches from the centre of a unit beside it, and 2 from one behind
armies:
  red: {us: {type: infantry, at: [10, 10]}, gun: {type: artillery, at: [13, 10]}, rear: {type: infantry, at: [13, 8]}}
  blue: {foe: {type: infantry, at: [33, 35]}}
expect: {red: {gun: {at: [13, 10]}}}
---
case: two units need 4
armies:
  red: {us: {type: infantry, at: [10, 10]}, them: {type: infantry, at: [13.9, 10]}}
  blue: {foe: {type: infantry, at: [33, 35]}}
refused: would overlap
