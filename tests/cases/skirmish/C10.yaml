# C10: Move is an action.
case: with one action he moves, and cannot then fight
armies:
  red: {us: {type: man-at-arms, at: [10, 10]}}
  blue: {foe: {type: sergeant, at: [10, 14], acted: true}}
orders: {plans: {us: charge foe}}
dice: [1]
says: [moves into contact with Foe]
