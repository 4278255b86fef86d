# C41: The modifier is +1 for each person killed in all.
case: with two dead, a knight's 8 fails
armies:
  red: {us: {type: archer, at: [10, 10]}}
  blue: {lord: {type: knight, at: [33, 35], acted: true}, foe: {type: priest, at: [10, 20], acted: true}, old: {type: priest, at: [20, 20], wound: dead}}
orders: {plans: {us: shoot foe}}
dice: [1, 6, 6, 4, 4]
winner: red
