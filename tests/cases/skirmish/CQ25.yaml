# CQ25: Save modifiers apply to the die, and a bare location has no save.
case: a bill makes plate 5+
armies:
  red: {us: {type: sergeant, at: [10, 10], weapon: bill}}
  blue: {lord: {type: knight, at: [33, 35], acted: true}, foe: {type: knight, at: [10, 11], acted: true}}
orders: {plans: {us: fight}}
dice: [1, 6, 2, 5]
says: [saves]
---
case: a dagger gives bare skin no save
armies:
  red: {us: {type: priest, at: [10, 10]}}
  blue: {lord: {type: knight, at: [33, 35], acted: true}, foe: {type: priest, at: [10, 11], acted: true}}
orders: {plans: {us: fight}}
dice: [1, 6, 2, 4, 1]
expect: {blue: {foe: {wound: light}}}
