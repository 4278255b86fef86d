# C61: It can move and shoot only with 3 or more actions.
case: with three
armies:
  red: {us: {type: crossbowman, at: [10, 4]}}
  blue: {foe: {type: sergeant, at: [10, 20], acted: true}}
orders: {plans: {us: [go to 10 10, shoot foe]}}
dice: [5, 1]
says: [shoots Foe]
---
case: not with two
armies:
  red: {us: {type: crossbowman, at: [10, 4]}}
  blue: {foe: {type: sergeant, at: [10, 20], acted: true}}
orders: {plans: {us: [go to 10 10, shoot foe]}}
dice: [3]
expect: {red: {us: {at: [10, 10]}}}
