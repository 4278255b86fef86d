# C69: The enemy then cannot attack back.
case: a winning 8 rolls for no damage
armies:
  red: {us: {type: knight, at: [10, 2], mounted: true}}
  blue: {foe: {type: man-at-arms, at: [10, 10], acted: true}}
orders: {plans: {us: charge foe}}
dice: [1, 2, 6]
says: [Foe wins]
expect: {red: {us: {wound: ~}}}
