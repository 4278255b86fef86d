# C35: A dagger is +1 to save.
case: against a dagger, plate saves on a 3
armies:
  red: {us: {type: priest, at: [10, 10]}}
  blue: {lord: {type: knight, at: [33, 35], acted: true}, foe: {type: knight, at: [10, 11], acted: true}}
orders: {plans: {us: fight}}
dice: [1, 6, 2, 4, 3]
says: [saves]
expect: {blue: {foe: {wound: ~}}}
