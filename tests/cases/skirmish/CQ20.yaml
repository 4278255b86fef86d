# CQ20: Prone is -2 in melee, and rising takes the first action.
case: one of two
armies:
  red: {us: {type: sergeant, at: [10, 2], prone: true}}
  blue: {foe: {type: sergeant, at: [33, 35], acted: true}}
orders: {plans: {us: go to 10 30}}
dice: [3]
expect: {red: {us: {at: [10, 8], prone: ~}}}
---
case: -2
armies:
  red: {us: {type: sergeant, at: [10, 10]}}
  blue: {foe: {type: sergeant, at: [10, 11], prone: true, acted: true}}
orders: {plans: {us: fight}}
dice: [1, 2, 4]
says: ['3 (4 +1 skill -2 prone): a tie']
