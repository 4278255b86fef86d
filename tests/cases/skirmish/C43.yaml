# C43: A figure that fails may only run away, until the leader rallies it.
case: whatever its plan
armies:
  red: {lord: {type: knight, at: [30, 20], acted: true}, us: {type: archer, at: [10, 20], fleeing: true}}
  blue: {foe: {type: sergeant, at: [10, 28], acted: true}}
orders: {plans: {us: shoot foe}}
dice: [3]
expect: {red: {us: {at: [10, 8], fleeing: true}}}
---
case: rallied
armies:
  red: {lord: {type: sergeant, at: [14, 20], leader: true}, us: {type: archer, at: [10, 20], fleeing: true, acted: true}}
  blue: {foe: {type: sergeant, at: [33, 35], acted: true}}
orders: {plans: {lord: rally}}
dice: [1, 3, 4]
expect: {red: {us: {fleeing: ~}}}
