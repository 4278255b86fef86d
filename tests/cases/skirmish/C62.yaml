# C62: A knight may spend an action to challenge another.
case: one of two actions, and he closes with the other
armies:
  red: {us: {type: knight, at: [10, 4]}}
  blue: {foe: {type: knight, at: [10, 16], acted: true}}
orders: {plans: {us: challenge foe}}
dice: [1]
expect: {red: {us: {duel: foe, at: [10, 9]}}, blue: {foe: {duel: us}}}
---
case: nobody else
armies:
  red: {us: {type: knight, at: [10, 4]}}
  blue: {lord: knight, foe: sergeant}
orders: {plans: {us: challenge foe}}
refused: C62
