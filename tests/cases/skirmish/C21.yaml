# C21: The loser is pushed back.
case: an inch
armies:
  red: {us: {type: sergeant, at: [10, 10]}}
  blue: {foe: {type: sergeant, at: [10, 11], acted: true}}
orders: {plans: {us: fight}}
dice: [1, 3, 2]
expect: {blue: {foe: {at: [10, 12], prone: ~}}}
