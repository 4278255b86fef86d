# CQ17: The order is damage, push, fall, follow-up. A push is an inch straight away.
case: in revision 1, unless a friend blocks it
revision: 1
armies:
  red: {us: {type: sergeant, at: [10, 10]}}
  blue: {foe: {type: sergeant, at: [10, 11], acted: true}, behind: {type: sergeant, at: [10, 12.5], acted: true}}
orders: {plans: {us: fight}}
dice: [1, 3, 2]
expect: {blue: {foe: {at: [10, 11]}}}
---
case: damage, push, fall, follow-up
armies:
  red: {us: {type: man-at-arms, at: [10, 10]}}
  blue: {lord: {type: knight, at: [33, 35], acted: true}, foe: {type: priest, at: [11, 10], acted: true}}
orders: {plans: {us: fight}}
dice: [1, 6, 1, 1]
says: ['Foe is lightly wounded (+1 two-handed-sword); Foe is pushed back; Foe falls; Us follows up']
expect: {blue: {foe: {at: [12, 10]}}, red: {us: {at: [11, 10]}}}
