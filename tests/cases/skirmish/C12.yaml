# C12: Fight is an action, and a figure can fight twice.
case: two ties
armies:
  red: {us: {type: sergeant, at: [10, 10]}}
  blue: {foe: {type: sergeant, at: [10, 11], acted: true}}
orders: {plans: {us: fight}}
dice: [3, 2, 2, 3, 3]
says: ['3 (2 +1 skill) against 3', '4 (3 +1 skill) against 4']
