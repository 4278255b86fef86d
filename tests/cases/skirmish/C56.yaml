# C56: Archers who outnumber a man-at-arms get +1.
case: two on one
armies:
  red: {us: {type: archer, at: [10, 10]}, them: {type: archer, at: [10, 12], acted: true}}
  blue: {foe: {type: man-at-arms, at: [10, 11], acted: true}}
orders: {plans: {us: fight}}
dice: [1, 3, 2]
says: ['4 (3 +1 mallets) against 4']
---
case: not against a sergeant
armies:
  red: {us: {type: archer, at: [10, 10]}, them: {type: archer, at: [10, 12], acted: true}}
  blue: {foe: {type: sergeant, at: [10, 11], acted: true}}
orders: {plans: {us: fight}}
dice: [1, 3, 2]
says: ['3 against 3']
