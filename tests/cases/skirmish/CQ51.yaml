# CQ51: A figure's own skill and its weapon's effects are shown apart.
case: in the log
armies:
  red: {us: {type: sergeant, at: [10, 10], weapon: bill}}
  blue: {lord: {type: knight, at: [33, 35], acted: true}, foe: {type: sergeant, at: [10, 11], acted: true}}
orders: {plans: {us: fight}}
dice: [1, 5, 2, 4, 1, 1]
says: ['6 (5 +1 skill)', 'armour 5+ (-1 bill)', '(+1 bill)']
