# CQ38: A sergeant has a spear or a glaive, not both.
case: with a spear, a 3 is only light
armies:
  red: {us: {type: sergeant, at: [10, 10]}}
  blue: {lord: {type: knight, at: [33, 35], acted: true}, foe: {type: priest, at: [10, 11], acted: true}}
orders: {plans: {us: fight}}
dice: [1, 6, 2, 3]
expect: {blue: {foe: {wound: light}}}
---
case: with a glaive, he goes all the way in
armies:
  red: {us: {type: sergeant, at: [10, 10], weapon: glaive}}
  blue: {foe: {type: priest, at: [10, 14], acted: true}}
orders: {plans: {us: close with foe}}
dice: [1]
says: [touches foe]
