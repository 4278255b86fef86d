# C45: The sergeant's stat line.
case: Initiative 0 and Move 6
armies:
  red: {us: {type: sergeant, at: [10, 2]}}
  blue: {foe: {type: sergeant, at: [33, 35], acted: true}}
orders: {plans: {us: go to 10 30}}
dice: [1]
expect: {red: {us: {at: [10, 8]}}}
---
case: Melee +1, so a 2 ties a priest's 3
armies:
  red: {us: {type: sergeant, at: [10, 10]}}
  blue: {foe: {type: priest, at: [10, 11], acted: true}}
orders: {plans: {us: fight}}
dice: [1, 2, 3]
says: [a tie]
---
case: Bravery 7
armies:
  red: {us: {type: sergeant, at: [10, 20]}, a: {type: archer, at: [10, 14], fleeing: true, acted: true}}
  blue: {foe: {type: sergeant, at: [33, 35], acted: true}}
orders: {plans: {us: rally}}
dice: [1, 1, 1]
says: [Bravery 7]
