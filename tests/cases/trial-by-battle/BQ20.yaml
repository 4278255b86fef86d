# BQ20: Sides deploy within 6 inches of their edges, the defender first. The attacker moves first.
case: Blue deploys, then Red, and then Red moves
options: {deployment: players}
armies: {red: {us: infantry, general: {}}, blue: {foe: infantry}}
orders: {units: {foe: 'at 5 31'}}
then:
  - orders: {units: {us: 'at 30 4, face east', general: join us}}
expect: {round: 1, next: red, red: {us: {at: [30, 4], facing: east}, general: {at: [30, 4]}}, blue: {foe: {at: [5, 31]}}}
---
case: no farther in
options: {deployment: players}
armies: {red: {us: infantry}, blue: {foe: infantry}}
orders: {units: {foe: at 5 30.9}}
refused: BQ20
---
case: nor on top of each other
options: {deployment: players}
armies: {red: {us: infantry}, blue: {foe: infantry, other: infantry}}
orders: {units: {foe: at 5 31, other: at 8 31}}
refused: would overlap
