# C71: A priest's prayer adds a reroll.
case: it turns a death into a light wound
armies:
  red: {lord: {type: knight, at: [30, 2], acted: true}, us: {type: priest, at: [10, 10]}}
  blue: {foe: {type: archer, at: [10, 20]}}
orders: {plans: {us: pray}}
dice: [1, 1, 1, 6, 6, 1]
expect: {red: {us: {wound: light}}, prayers: ~}
