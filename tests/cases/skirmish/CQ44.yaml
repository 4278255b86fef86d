# CQ44: A challenge is made within 12 inches and out of contact, to a knight who is not fleeing,
# and once for each pair.
case: the second is never made
armies:
  red: {us: {type: knight, at: [2, 2]}}
  blue: {foe: {type: knight, at: [14, 2], acted: true}}
orders: {plans: {us: [challenge foe, challenge foe, go to 2 30]}}
blue: {standing: {challenge: refuse}}
dice: [1]
expect: {red: {us: {at: [2, 7]}}, blue: {foe: {disgraced: true}}}
---
case: not to the fleeing
armies:
  red: {us: {type: knight, at: [2, 2]}}
  blue: {foe: {type: knight, at: [14, 2], fleeing: true, acted: true}, other: {type: sergeant, at: [30, 30], acted: true}}
orders: {plans: {us: challenge foe}}
dice: [1]
expect: {red: {us: {duel: ~}}}
---
case: a wounded knight may decline by standing order
armies:
  red: {us: {type: knight, at: [2, 2]}}
  blue: {foe: {type: knight, at: [14, 2], wound: light, acted: true}}
orders: {plans: {us: challenge}}
blue: {standing: {challenge: accept-if-unwounded}}
dice: [1]
expect: {blue: {foe: {disgraced: true}}}
---
case: not from 12.1 inches
armies:
  red: {us: {type: knight, at: [2, 2]}}
  blue: {foe: {type: knight, at: [14.1, 2], acted: true}}
orders: {plans: {us: 'challenge foe, hold'}}
dice: [1]
expect: {red: {us: {duel: ~}}}
---
case: in revision 1, from anywhere
revision: 1
armies:
  red: {us: {type: knight, at: [2, 2]}}
  blue: {foe: {type: knight, at: [14.1, 2], acted: true}}
orders: {plans: {us: 'challenge foe, hold'}}
dice: [1]
expect: {red: {us: {duel: foe}}}
---
case: not from a melee
armies:
  red: {us: {type: knight, at: [2, 2]}}
  blue: {foe: {type: knight, at: [8, 2], acted: true}, near: {type: man-at-arms, at: [2, 3], acted: true}}
orders: {plans: {us: 'challenge foe, hold'}}
dice: [1]
expect: {red: {us: {duel: ~}}}
