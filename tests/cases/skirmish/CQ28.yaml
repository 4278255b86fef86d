# CQ28: The worst wound counts, and two alike make the next. A new cap applies at once.
case: light and light is serious, a light on top changes nothing, and another serious kills
armies:
  red: {us: {type: elite-archer, at: [10, 10]}}
  blue: {lord: {type: knight, at: [33, 35], acted: true}, foe: {type: priest, at: [10, 20], acted: true}}
orders: {}
dice: [5, 6, 1, 6, 1, 6, 1, 6, 4, 1, 1]
expect: {blue: {foe: {wound: dead}}}
---
case: seriously wounded in his first action, he loses the other two
armies:
  red: {lord: {type: knight, at: [30, 2], acted: true}, us: {type: priest, at: [10, 10]}}
  blue: {foe: {type: sergeant, at: [10, 11], acted: true}}
orders: {plans: {us: [fight, go to 10 2]}}
dice: [5, 2, 6, 4]
expect: {red: {us: {wound: serious, at: [10, 9]}}}
