# CQ32: The +1 is to the dice, for each of one's own dead. As an option, only those near a loss
# test.
case: the enemy's dead do not count, so a knight's 8 passes
armies:
  red: {us: {type: archer, at: [10, 10]}, old: {type: archer, at: [4, 4], wound: dead}}
  blue: {lord: {type: knight, at: [33, 35], acted: true}, foe: {type: priest, at: [10, 20], acted: true}}
orders: {}
dice: [1, 6, 6, 4, 4]
says: ['Bravery 9', '9 (8 +1 dead): stands']
---
case: within 6 inches
options: {bravery-tests: nearby}
armies:
  red: {us: {type: archer, at: [10, 10]}}
  blue: {lord: {type: knight, at: [33, 35], acted: true}, foe: {type: priest, at: [10, 20], acted: true}, near: {type: sergeant, at: [10, 26], acted: true}}
orders: {}
dice: [1, 6, 6, 6, 6]
expect: {blue: {near: {fleeing: true}, lord: {fleeing: ~}}}
