# CQ8: A shot is a die plus skill against 3, and a natural 1 misses. Only bows and crossbows
# shoot.
case: an archer's 2 hits
armies:
  red: {us: {type: archer, at: [10, 10]}}
  blue: {foe: {type: sergeant, at: [10, 20], acted: true}}
orders: {}
dice: [1, 2, 1, 6]
says: [hits]
---
case: a marksman's 1 does not
types: {marksman: {like: archer, shoot: +3}}
armies:
  red: {us: {type: marksman, at: [10, 10]}}
  blue: {foe: {type: sergeant, at: [10, 20], acted: true}}
orders: {}
dice: [1, 1]
says: [a 1 always misses]
---
case: a sergeant
armies:
  red: {us: {type: sergeant, at: [10, 10]}}
  blue: {foe: {type: sergeant, at: [33, 35], acted: true}}
orders: {plans: {us: shoot foe}}
refused: CQ8
