# CQ22: A wound is rolled if there is no armour, or the save fails. A save cancels all damage.
case: a save, and then a failure
armies:
  red: {us: {type: archer, at: [10, 10]}}
  blue: {lord: {type: knight, at: [33, 35], acted: true}, foe: {type: knight, at: [10, 20], acted: true}}
orders: {}
dice: [3, 6, 6, 6, 1, 4]
expect: {blue: {foe: {wound: serious}}}
