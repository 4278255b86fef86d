# CQ35: A fleeing leader tests his own Bravery, unmodified, as he activates.
case: a 9 passes, and he acts
armies:
  red: {us: {type: knight, at: [10, 20], fleeing: true}, old: {type: archer, at: [4, 4], wound: dead}}
  blue: {foe: {type: sergeant, at: [33, 35], acted: true}}
orders: {plans: {us: go to 15 20}}
dice: [1, 4, 5]
expect: {red: {us: {fleeing: ~, at: [15, 20]}}}
---
case: not under the option
options: {leader-recovers: false}
armies:
  red: {us: {type: knight, at: [10, 20], fleeing: true}, other: {type: archer, at: [4, 4], acted: true}}
  blue: {foe: {type: sergeant, at: [33, 35], acted: true}}
orders: {}
dice: [1]
expect: {red: {us: {fleeing: true, at: [10, 10]}}}
