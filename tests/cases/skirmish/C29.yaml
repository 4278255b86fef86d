# C29: A roll of 7+ chooses the location.
case: no die is rolled for it, and a sergeant's bare arms are chosen
armies:
  red: {us: {type: sergeant, at: [10, 10]}}
  blue: {lord: {type: knight, at: [33, 35], acted: true}, foe: {type: sergeant, at: [10, 11], acted: true}}
orders: {plans: {us: fight}}
dice: [1, 6, 2, 1]
says: ['chooses to hit the arms']
