# CQ41: A pavisier covers one crossbowman, if he is standing, steady, free and within an inch.
case: the nearer of two
armies:
  red: {us: {type: archer, at: [14, 10]}}
  blue: {shield: {type: pavisier, at: [12, 20], acted: true}, near: {type: crossbowman, at: [10.8, 20], acted: true}, foe: {type: crossbowman, at: [14, 20], acted: true}}
orders: {plans: {us: shoot foe}}
dice: [1, 2, 1, 6]
says: ['3 (2 +1 skill), needs 3']
---
case: not when prone
armies:
  red: {us: {type: archer, at: [10, 10]}}
  blue: {shield: {type: pavisier, at: [11.5, 20], prone: true, acted: true}, foe: {type: crossbowman, at: [10, 20], acted: true}}
orders: {plans: {us: shoot foe}}
dice: [1, 2, 1, 6]
says: ['3 (2 +1 skill), needs 3']
---
case: nor from farther off
armies:
  red: {us: {type: archer, at: [10, 10]}}
  blue: {shield: {type: pavisier, at: [12.2, 20], acted: true}, foe: {type: crossbowman, at: [10, 20], acted: true}}
orders: {plans: {us: shoot foe}}
dice: [1, 2, 1, 6]
says: ['3 (2 +1 skill), needs 3']
