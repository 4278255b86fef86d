# C24: He is at risk if attacked before then.
case: a prone sergeant's 4 loses to a 3
armies:
  red: {us: {type: sergeant, at: [10, 10]}}
  blue: {foe: {type: sergeant, at: [10, 11], prone: true, acted: true}}
orders: {plans: {us: fight}}
dice: [1, 3, 4]
says: [Us wins]
