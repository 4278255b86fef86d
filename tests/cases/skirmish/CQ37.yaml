# CQ37: An Aimed Blow shifts the roll by 1, with no wrapping.
case: from an archer's body at 5 to his legs
armies:
  red: {us: {type: man-at-arms, at: [10, 10]}}
  blue: {lord: {type: knight, at: [33, 35], acted: true}, foe: {type: archer, at: [10, 11], acted: true}}
orders: {plans: {us: fight}}
dice: [1, 4, 2, 5, 1]
says: ['in the legs, by an aimed blow']
---
case: not from the head round to bare legs
types: {guard: {like: knight, armour: {legs: none}}}
armies:
  red: {us: {type: man-at-arms, at: [10, 10]}}
  blue: {lord: {type: knight, at: [33, 35], acted: true}, foe: {type: guard, at: [10, 11], acted: true}}
orders: {plans: {us: fight}}
dice: [1, 4, 2, 1, 6]
says: [in the head]
