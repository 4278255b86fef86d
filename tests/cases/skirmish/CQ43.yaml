# CQ43: With one or two actions a crossbow shoots or moves. With three it does both, in any order.
case: shoot, and then two moves
armies:
  red: {us: {type: crossbowman, at: [10, 14]}}
  blue: {foe: {type: sergeant, at: [10, 24], acted: true}}
orders: {plans: {us: [shoot foe, go to 10 2]}}
dice: [5, 1]
expect: {red: {us: {at: [10, 2]}}}
---
case: wounded, he never does both
armies:
  red: {us: {type: crossbowman, at: [10, 14], wound: light}}
  blue: {foe: {type: sergeant, at: [10, 24], acted: true}}
orders: {plans: {us: [shoot foe, go to 10 2]}}
dice: [5, 1]
expect: {red: {us: {at: [10, 14]}}}
