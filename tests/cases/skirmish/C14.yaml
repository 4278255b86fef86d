# C14: Leaders and specials may rally, challenge, pray and so on.
case: a priest may pray
armies:
  red: {us: {type: priest, at: [10, 10]}}
  blue: {foe: {type: sergeant, at: [33, 35], acted: true}}
orders: {plans: {us: pray}}
dice: [1]
expect: {prayers: [red]}
---
case: a sergeant may not
armies:
  red: {us: {type: sergeant, at: [10, 10]}}
  blue: {foe: {type: sergeant, at: [33, 35], acted: true}}
orders: {plans: {us: pray}}
refused: C71
---
case: in a group's plan, each does what he can
armies:
  red: {us: {type: priest, at: [10, 10]}, them: {type: sergeant, at: [20, 10]}}
  blue: {foe: {type: sergeant, at: [33, 35], acted: true}}
orders: {plans: {all: [pray, go to 20 30]}}
dice: [1, 1]
expect: {prayers: [red], red: {them: {at: [20, 16]}}}
