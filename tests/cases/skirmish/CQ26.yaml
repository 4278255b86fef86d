# CQ26: Heavy and two-handed are separate. Shooters and priests use daggers, and missiles are
# unmodified.
case: a 4 saves plate from a two-handed sword
armies:
  red: {us: {type: man-at-arms, at: [10, 10]}}
  blue: {lord: {type: knight, at: [33, 35], acted: true}, foe: {type: knight, at: [10, 11], acted: true}}
orders: {plans: {us: fight}}
dice: [1, 6, 2, 4]
says: [saves]
---
case: a 3 saves it from an archer's or a crossbowman's dagger
armies:
  red: {us: {type: archer, at: [10, 10]}, them: {type: crossbowman, at: [20, 10]}}
  blue: {foe: {type: knight, at: [10, 11], acted: true}, other: {type: knight, at: [20, 11], acted: true}}
orders: {plans: {all: fight}}
dice: [1, 6, 2, 4, 3, 1, 6, 2, 4, 3]
expect: {blue: {foe: {wound: ~}, other: {wound: ~}}}
