# C37: 1 to 3 is a light wound: at most two actions.
case: a 3, and then two actions from a 6
armies:
  red: {us: {type: archer, at: [10, 10]}}
  blue: {lord: {type: knight, at: [33, 35], acted: true}, foe: {type: priest, at: [10, 20]}}
orders: {plans: {us: shoot foe}}
blue: {plans: {foe: go to 35 20}}
dice: [1, 1, 6, 3, 6]
expect: {blue: {foe: {wound: light, at: [22, 20]}}}
