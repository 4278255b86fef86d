# C52: A long spear can attack from an inch away.
case: it can
armies:
  red: {us: {type: sergeant, at: [10, 10]}}
  blue: {foe: {type: sergeant, at: [10, 12], acted: true}}
orders: {plans: {us: fight}}
dice: [1, 5, 2]
expect: {blue: {foe: {at: [10, 13]}}}
---
case: a bill cannot
armies:
  red: {us: {type: sergeant, at: [10, 10], weapon: bill}}
  blue: {foe: {type: sergeant, at: [10, 12], acted: true}}
orders: {plans: {us: fight}}
dice: [1]
expect: {blue: {foe: {at: [10, 12]}}}
