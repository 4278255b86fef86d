# C26: Disengaging otherwise carries a risk.
case: he is wounded as he goes
armies:
  red: {lord: {type: knight, at: [30, 2], acted: true}, us: {type: priest, at: [10, 10]}}
  blue: {foe: {type: sergeant, at: [10, 11], acted: true}}
orders: {plans: {us: go to 10 4}}
dice: [1, 6, 2, 1]
expect: {red: {us: {wound: light, at: [10, 4]}}}
