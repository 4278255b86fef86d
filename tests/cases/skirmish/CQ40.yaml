# CQ40: To outnumber is to have more touching him than touch you. It counts in defence, and
# against a knight on foot.
case: in defence, against a knight
armies:
  red: {us: {type: archer, at: [10, 10], acted: true}, them: {type: sergeant, at: [10, 12], acted: true}}
  blue: {foe: {type: knight, at: [10, 11]}}
orders: {}
blue: {plans: {foe: fight us}}
dice: [1, 2, 3, 2, 3]
says: [+1 mallets]
---
case: not with two on each
armies:
  red: {us: {type: archer, at: [10, 10]}, them: {type: archer, at: [10, 12], acted: true}}
  blue: {foe: {type: man-at-arms, at: [10, 11], acted: true}, other: {type: priest, at: [10, 9], acted: true}}
orders: {plans: {us: fight foe}}
dice: [1, 4, 2]
says: ['4 against 4']
---
case: not against a rider
armies:
  red: {us: {type: archer, at: [10, 10]}, them: {type: archer, at: [10, 12], acted: true}}
  blue: {foe: {type: knight, at: [10, 11], mounted: true, acted: true}}
orders: {plans: {us: fight foe}}
dice: [1, 4, 2]
says: ['4 against 4']
