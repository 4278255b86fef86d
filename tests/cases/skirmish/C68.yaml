# C68: Mounted, he may charge with a lance for +1 damage.
case: a 3 is serious
armies:
  red: {us: {type: knight, at: [10, 2], mounted: true}}
  blue: {lord: {type: knight, at: [33, 35], acted: true}, foe: {type: priest, at: [10, 10], acted: true}}
orders: {plans: {us: charge foe}}
dice: [1, 6, 2, 3]
expect: {blue: {foe: {wound: serious}}}
