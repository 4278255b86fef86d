# C5: The bag holds one die for each figure, in its side's colour.
case: two of three are Red's
armies:
  red: {us: {type: sergeant, at: [10, 4]}, them: {type: sergeant, at: [14, 4]}}
  blue: {foe: {type: sergeant, at: [10, 30]}}
orders: {plans: {all: hold}}
blue: {plans: {all: hold}}
dice: [2, 1, 2, 1, 1]
says: ['Red activates Us', 'Blue activates Foe', 'Red activates Them']
