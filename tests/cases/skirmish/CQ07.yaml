# CQ7: Moving into contact ends that Move, and the fight costs its own action.
case: two actions are a short move and one fight
armies:
  red: {us: {type: man-at-arms, at: [10, 10]}}
  blue: {foe: {type: man-at-arms, at: [10, 12], acted: true}}
orders: {plans: {us: charge foe}}
dice: [3, 2, 2]
says: [a tie]
