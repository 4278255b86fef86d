# CQ30: One figure leads, by default the knight. He and any knight may rally. There is no
# successor.
case: the knight leads
armies:
  red: {first: {type: sergeant, at: [10, 10]}, us: {type: knight, at: [14, 10]}}
  blue: {foe: {type: sergeant, at: [33, 35], acted: true}}
expect: {red: {us: {leader: true}, first: {leader: ~}}}
---
case: a sergeant cannot rally, even with the leader dead
armies:
  red: {us: {type: sergeant, at: [10, 10]}, lord: {type: knight, at: [14, 10], wound: dead}}
  blue: {foe: {type: sergeant, at: [33, 35], acted: true}}
orders: {plans: {us: rally}}
refused: CQ30
