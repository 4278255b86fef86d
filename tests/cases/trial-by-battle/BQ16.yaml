# BQ16: Nothing else calls for a test or, as an option, first falling to half stamina does.
case: by default
armies:
  red: {us: {type: archers, at: [10, 4]}}
  blue: {foe: {type: infantry, at: [10, 16]}}
orders: {}
dice: [4, 1, 1, 1]
expect: {blue: {foe: {stamina: 3}}}
---
case: under the option, the first time only
options: {test-at-half: true}
armies:
  red: {us: {type: archers, at: [10, 4]}}
  blue: {foe: {type: infantry, at: [10, 16]}}
orders: {}
dice: [4, 1, 1, 1, 1, 1]
then: [{orders: {}}, {orders: {}, dice: [2, 1]}]
expect: {blue: {foe: {stamina: 2}}}
