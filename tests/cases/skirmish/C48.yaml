# C48: The knight's stat line.
case: Initiative 1 and Move 5
armies:
  red: {us: {type: knight, at: [10, 2]}}
  blue: {foe: {type: sergeant, at: [33, 35], acted: true}}
orders: {plans: {us: go to 10 30}}
dice: [1]
expect: {red: {us: {at: [10, 12]}}}
---
case: Melee +2, so a 2 ties a priest's 4
armies:
  red: {us: {type: knight, at: [10, 10]}}
  blue: {foe: {type: priest, at: [10, 11], acted: true}}
orders: {plans: {us: fight}}
dice: [1, 2, 4, 2, 4]
says: [a tie]
---
case: Bravery 9
armies:
  red: {us: {type: knight, at: [10, 20]}, a: {type: archer, at: [10, 14], fleeing: true, acted: true}}
  blue: {foe: {type: sergeant, at: [33, 35], acted: true}}
orders: {plans: {us: rally}}
dice: [1, 1, 1]
says: [Bravery 9]
