# C58: An elite archer has +1 Initiative, and so up to four shots.
case: four
armies:
  red: {us: {type: elite-archer, at: [10, 10]}}
  blue: {foe: {type: sergeant, at: [10, 20], acted: true}}
orders: {plans: {us: shoot foe}}
dice: [5, 1, 1, 1, 1]
says: [4 actions]
