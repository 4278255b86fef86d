# CQ42: A pavise is -2, and no immunity.
case: a 4 hits
armies:
  red: {us: {type: archer, at: [10, 10]}}
  blue: {shield: {type: pavisier, at: [11.5, 20], acted: true}, foe: {type: crossbowman, at: [10, 20], acted: true}}
orders: {plans: {us: shoot foe}}
dice: [1, 4, 1, 6]
says: ['needs 3: hits']
