# CQ3: Actions are the d3 plus Initiative, and then the wound's cap. Unused ones lapse.
case: a lightly wounded knight's 4 are 2
armies:
  red: {us: {type: knight, at: [10, 2], wound: light}}
  blue: {foe: {type: sergeant, at: [33, 35], acted: true}}
orders: {plans: {us: go to 10 30}}
dice: [6]
expect: {red: {us: {at: [10, 12]}}}
---
case: nothing is saved for the next round, in which a standing plan goes on
armies:
  red: {us: {type: sergeant, at: [10, 2]}}
  blue: {foe: {type: sergeant, at: [33, 35], acted: true}}
orders: {plans: {us: hold}, standing: {plans: {us: go to 10 30}}}
dice: [6]
then: [{orders: {}, blue: {plans: {foe: hold}}, dice: [1, 1, 1]}]
expect: {red: {us: {at: [10, 8]}}}
