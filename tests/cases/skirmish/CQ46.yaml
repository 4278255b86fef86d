# CQ46: Dismounting is an action, and for good. A fall unhorses.
case: he walks on at 5
armies:
  red: {us: {type: knight, at: [10, 2], mounted: true}}
  blue: {foe: {type: sergeant, at: [33, 35], acted: true}}
orders: {plans: {us: [dismount, go to 10 30]}}
dice: [1]
expect: {red: {us: {mounted: ~, at: [10, 7]}}}
---
case: unhorsed
armies:
  red: {us: {type: sergeant, at: [10, 10]}}
  blue: {foe: {type: knight, at: [10, 11], mounted: true, acted: true}}
orders: {plans: {us: fight}}
dice: [1, 4, 1]
expect: {blue: {foe: {mounted: ~, prone: true}}}
