# CQ34: One action tests every fleeing friend in range, unmodified. It can be repeated, but not
# made in contact. The rallied act.
case: the dead do not count, the second try succeeds, and he then moves
armies:
  red: {us: {type: knight, at: [10, 20]}, runner: {type: sergeant, at: [10, 14], fleeing: true}, old: {type: archer, at: [4, 4], wound: dead}}
  blue: {foe: {type: sergeant, at: [33, 35], acted: true}}
orders: {plans: {us: [rally, rally], runner: go to 16 14}}
dice: [1, 6, 6, 4, 5, 1]
expect: {red: {runner: {fleeing: ~, at: [16, 14]}}}
---
case: in contact he fights instead
armies:
  red: {us: {type: knight, at: [10, 20]}, runner: {type: sergeant, at: [10, 14], fleeing: true, acted: true}}
  blue: {foe: {type: knight, at: [10, 21], acted: true}}
orders: {}
dice: [1, 2, 2, 2, 2]
expect: {red: {runner: {fleeing: true}}}
