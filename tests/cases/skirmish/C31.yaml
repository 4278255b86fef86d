# C31: If not, a die is rolled for the wound.
case: a sergeant's legs have no save
armies:
  red: {us: {type: sergeant, at: [10, 10]}}
  blue: {lord: {type: knight, at: [33, 35], acted: true}, foe: {type: sergeant, at: [10, 11], acted: true}}
orders: {plans: {us: fight}}
dice: [1, 5, 2, 6, 4]
expect: {blue: {foe: {wound: serious}}}
