# C53: It is then at -1.
case: a 4 only ties a sergeant's 3
armies:
  red: {us: {type: sergeant, at: [10, 10]}}
  blue: {foe: {type: sergeant, at: [10, 12], acted: true}}
orders: {plans: {us: fight}}
dice: [1, 4, 3]
says: [a tie]
