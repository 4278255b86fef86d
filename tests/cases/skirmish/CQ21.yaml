# CQ21: Several against one have no general bonus.
case: two sergeants
armies:
  red: {us: {type: sergeant, at: [10, 10]}, them: {type: sergeant, at: [10, 12], acted: true}}
  blue: {foe: {type: sergeant, at: [10, 11], acted: true}}
orders: {plans: {us: fight}}
dice: [1, 3, 3]
says: [a tie]
