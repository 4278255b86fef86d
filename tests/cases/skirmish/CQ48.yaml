# CQ48: After a winning charge he may ride 3 inches on.
case: past the man that he has killed; he met him a base's width short, at 8.97
armies:
  red: {us: {type: knight, at: [10, 2], mounted: true}}
  blue: {lord: {type: knight, at: [33, 35], acted: true}, foe: {type: priest, at: [10, 10], acted: true}}
orders: {plans: {us: [charge foe, ride past]}}
dice: [1, 6, 2, 6, 1, 1]
expect: {red: {us: {at: [10, 11.97]}}}
---
case: and past one that he has only pushed
armies:
  red: {us: {type: knight, at: [10, 2], mounted: true}}
  blue: {foe: {type: sergeant, at: [10, 10], acted: true}}
orders: {plans: {us: [charge foe, ride past]}}
dice: [1, 3, 2]
says: [rides past]
---
case: not through a second rank
armies:
  red: {us: {type: knight, at: [10, 2], mounted: true}}
  blue: {foe: {type: sergeant, at: [10, 10], acted: true}, behind: {type: sergeant, at: [10, 11], acted: true}}
orders: {plans: {us: [charge foe, ride past]}, standing: {break-off: [us]}}
dice: [1, 3, 2]
expect: {red: {us: {at: [10, 8.97]}}}
