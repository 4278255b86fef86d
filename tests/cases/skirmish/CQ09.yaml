# CQ9: The -1 is for a target that has already made two Moves this round.
case: not one that is yet to run
armies:
  red: {us: {type: archer, at: [10, 4]}}
  blue: {foe: {type: sergeant, at: [10, 15]}}
orders: {plans: {us: shoot foe}}
blue: {plans: {foe: go to 30 15}}
dice: [1, 1, 2, 1, 6, 3]
says: ['3 (2 +1 skill), needs 3: hits']
---
case: nor one that moved once
armies:
  red: {us: {type: archer, at: [10, 4]}}
  blue: {foe: {type: sergeant, at: [10, 15], moves: 1, acted: true}}
orders: {}
dice: [1, 2, 1, 6]
says: ['3 (2 +1 skill), needs 3: hits']
