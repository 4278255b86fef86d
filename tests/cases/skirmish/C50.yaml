# C50: A man-at-arms' Aimed Blow moves the hit location by 1.
case: from a sergeant's head to his bare arms
armies:
  red: {us: {type: man-at-arms, at: [10, 10]}}
  blue: {lord: {type: knight, at: [33, 35], acted: true}, foe: {type: sergeant, at: [10, 11], acted: true}}
orders: {plans: {us: fight}}
dice: [1, 4, 2, 1, 1]
says: ['in the arms, by an aimed blow']
