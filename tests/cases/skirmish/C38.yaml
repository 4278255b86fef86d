# C38: 4 or 5 is a serious wound: at most one action, and penalties.
case: a 5, and then one action from a 6
armies:
  red: {us: {type: archer, at: [10, 10]}}
  blue: {lord: {type: knight, at: [33, 35], acted: true}, foe: {type: priest, at: [10, 20]}}
orders: {plans: {us: shoot foe}}
blue: {plans: {foe: go to 35 20}}
dice: [1, 1, 6, 5, 6]
expect: {blue: {foe: {wound: serious, at: [16, 20]}}}
