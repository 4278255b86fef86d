# C60: A crossbow shoots at most once a round.
case: three actions, one shot
armies:
  red: {us: {type: crossbowman, at: [10, 10]}}
  blue: {foe: {type: sergeant, at: [10, 20], acted: true}}
orders: {plans: {us: shoot foe}}
dice: [5, 1]
says: [3 actions]
