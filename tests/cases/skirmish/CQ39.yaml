# CQ39: Reach is for a spear's own attacks. A spearman who loses there is not pushed or tripped.
# In contact it is ordinary, and reach is not engagement.
case: losing on a 1 does nothing
armies:
  red: {us: {type: sergeant, at: [10, 10]}}
  blue: {foe: {type: sergeant, at: [10, 12], acted: true}}
orders: {plans: {us: fight}}
dice: [1, 1, 3]
expect: {red: {us: {at: [10, 10], prone: ~}}}
---
case: in revision 1 he is tripped
revision: 1
armies:
  red: {us: {type: sergeant, at: [10, 10]}}
  blue: {foe: {type: sergeant, at: [10, 12], acted: true}}
orders: {plans: {us: fight}}
dice: [1, 1, 3]
expect: {red: {us: {at: [10, 9], prone: true}}}
---
case: in contact he can be hurt
armies:
  red: {lord: {type: knight, at: [30, 2], acted: true}, us: {type: sergeant, at: [10, 10]}}
  blue: {foe: {type: sergeant, at: [10, 11], acted: true}}
orders: {plans: {us: fight}}
dice: [1, 2, 6, 1]
expect: {red: {us: {wound: light}}}
---
case: leaving reach draws no blow
armies:
  red: {us: {type: sergeant, at: [10, 10]}}
  blue: {foe: {type: sergeant, at: [10, 12], acted: true}}
orders: {plans: {us: go to 10 4}}
dice: [1]
expect: {red: {us: {at: [10, 4]}}}
---
case: he stops at reach, unless told to engage
armies:
  red: {us: {type: sergeant, at: [10, 10]}, them: {type: sergeant, at: [20, 10]}}
  blue: {foe: {type: priest, at: [10, 14], acted: true}, other: {type: priest, at: [20, 14], acted: true}}
orders: {plans: {us: charge foe, them: engage other}}
dice: [3, 2, 2, 3, 2, 3]
says: [Us thrusts at Foe, Them fights Other]
