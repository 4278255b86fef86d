# C54: The opponent then cannot hurt its wielder.
case: a winning 7 rolls for no damage
armies:
  red: {us: {type: sergeant, at: [10, 10]}}
  blue: {foe: {type: sergeant, at: [10, 12], acted: true}}
orders: {plans: {us: fight}}
dice: [1, 2, 6]
expect: {red: {us: {wound: ~, at: [10, 10]}}}
