# CQ27: With +1, a 5 or 6 is dead.
case: both
armies:
  red: {us: {type: man-at-arms, at: [10, 10]}, them: {type: man-at-arms, at: [20, 10]}}
  blue: {lord: {type: knight, at: [33, 35], acted: true}, foe: {type: priest, at: [10, 11], acted: true}, other: {type: priest, at: [20, 11], acted: true}}
orders: {plans: {all: fight}}
dice: [1, 6, 2, 5, 1, 6, 2, 6, 1, 1]
expect: {blue: {foe: {wound: dead}, other: {wound: dead}}}
