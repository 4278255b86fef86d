# CQ47: A lance needs a straight run of 3 inches. Otherwise a rider has no bonus.
case: from 2 inches, a 3 is only light
armies:
  red: {us: {type: knight, at: [10, 7], mounted: true}}
  blue: {lord: {type: knight, at: [33, 35], acted: true}, foe: {type: priest, at: [10, 10], acted: true}}
orders: {plans: {us: charge foe}}
dice: [1, 6, 2, 3]
expect: {blue: {foe: {wound: light}}}
---
case: the charge has no -1
armies:
  red: {us: {type: knight, at: [10, 2], mounted: true}}
  blue: {foe: {type: knight, at: [10, 10], acted: true}}
orders: {plans: {us: charge foe}}
dice: [1, 3, 3]
says: [with the lance, a tie]
