# C40: If the leader was wounded or anyone killed, each person tests Bravery.
case: the leader's wound
armies:
  red: {us: {type: archer, at: [10, 10]}}
  blue: {foe: {type: priest, at: [10, 20], acted: true, leader: true}, other: {type: sergeant, at: [30, 30], acted: true}}
orders: {plans: {us: shoot foe}}
dice: [1, 6, 1, 1, 1, 6, 6]
expect: {blue: {foe: {fleeing: ~}, other: {fleeing: true}}}
---
case: not another's wound
armies:
  red: {us: {type: archer, at: [10, 10]}}
  blue: {lord: {type: knight, at: [33, 35], acted: true}, foe: {type: priest, at: [10, 20], acted: true}}
orders: {plans: {us: shoot foe}}
dice: [1, 6, 4]
expect: {round: 2}
