# C19: Melee is an opposed die plus skill.
case: a man-at-arms' 3 beats a sergeant's 3
armies:
  red: {us: {type: man-at-arms, at: [10, 10]}}
  blue: {foe: {type: sergeant, at: [10, 11], acted: true}}
orders: {plans: {us: fight}}
dice: [1, 3, 3]
says: ['5 (3 +2 skill) against 4 (3 +1 skill): Us wins']
