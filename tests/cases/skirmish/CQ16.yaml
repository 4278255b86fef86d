# CQ16: A figure fights at most twice, and the second needs contact or reach.
case: with four actions
armies:
  red: {us: {type: knight, at: [10, 10]}}
  blue: {foe: {type: knight, at: [10, 11], acted: true}}
orders: {plans: {us: fight}}
dice: [6, 2, 2, 2, 2]
says: [4 actions]
---
case: having pushed him off
armies:
  red: {us: {type: man-at-arms, at: [10, 10]}}
  blue: {foe: {type: sergeant, at: [10, 11], acted: true}}
orders: {plans: {us: fight}, standing: {break-off: us}}
dice: [3, 3, 2]
expect: {blue: {foe: {at: [10, 12]}}}
