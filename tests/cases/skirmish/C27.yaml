# C27: A winner with a modified 6+ damages the loser.
case: 6
armies:
  red: {us: {type: sergeant, at: [10, 10]}}
  blue: {lord: {type: knight, at: [33, 35], acted: true}, foe: {type: priest, at: [10, 11], acted: true}}
orders: {plans: {us: fight}}
dice: [1, 5, 2, 4, 1]
expect: {blue: {foe: {wound: light}}}
---
case: not 5
armies:
  red: {us: {type: sergeant, at: [10, 10]}}
  blue: {lord: {type: knight, at: [33, 35], acted: true}, foe: {type: priest, at: [10, 11], acted: true}}
orders: {plans: {us: fight}}
dice: [1, 4, 2]
expect: {blue: {foe: {wound: ~}}}
