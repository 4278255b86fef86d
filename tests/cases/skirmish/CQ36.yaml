# CQ36: A side with nobody standing firm loses. After 12 rounds the smaller share lost wins.
case: both at once is a draw
armies:
  red: {us: {type: sergeant, at: [10, 20], fleeing: true}}
  blue: {foe: {type: sergeant, at: [30, 20], fleeing: true, acted: true}}
orders: {}
dice: [1, 6, 6]
winner: nobody
---
case: one of three is better than one of two
armies: {round: 12, red: {us: {type: sergeant, at: [4, 4]}, a: {type: archer, at: [8, 4], acted: true}, b: {type: archer, at: [12, 4], fled: true}}, blue: {foe: {type: sergeant, at: [33, 35], acted: true}, c: {type: archer, at: [30, 30], wound: dead}}}
orders: {plans: {us: hold}}
dice: [1]
winner: red
---
case: under the option, more than half lost
options: {defeat: half-lost}
armies:
  red: {us: {type: sergeant, at: [4, 4]}, a: {type: archer, at: [8, 4], fled: true}, b: {type: archer, at: [12, 4], fled: true}}
  blue: {foe: {type: sergeant, at: [33, 35], acted: true}}
orders: {plans: {us: hold}}
dice: [1]
winner: blue
