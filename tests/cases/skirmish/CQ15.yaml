# CQ15: The 6 and the 7 are the winner's own total, and the 7 applies to shooting too.
case: 6 against 5 does damage
armies:
  red: {us: {type: sergeant, at: [10, 10]}}
  blue: {lord: {type: knight, at: [33, 35], acted: true}, foe: {type: priest, at: [10, 11], acted: true}}
orders: {plans: {us: fight}}
dice: [1, 5, 5, 4, 1]
expect: {blue: {foe: {wound: light}}}
---
case: an archer's 7
armies:
  red: {us: {type: archer, at: [10, 10]}}
  blue: {lord: {type: knight, at: [33, 35], acted: true}, foe: {type: sergeant, at: [10, 20], acted: true}}
orders: {}
dice: [1, 6, 1]
says: [chooses to hit the]
