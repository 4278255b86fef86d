# CQ57: A figure that `arrives` is placed before that round's orders, at the free point nearest to
# its `at`. Until then it has no die in the bag, and its side is not beaten.
case: he has no die in round 1, and is there for round 2
armies:
  red: {us: {type: sergeant, at: [4, 4]}, late: {type: sergeant, at: [20, 2], arrives: 2}}
  blue: {foe: {type: sergeant, at: [30, 30], acted: true}}
orders: {plans: {us: hold}}
dice: [1]
expect: {round: 2, red: {late: {at: [20, 2], arrives: ~}}}
says: ['ARRIVES at 20, 2']
---
case: his point is taken, so he stands an inch behind
armies:
  red: {us: {type: sergeant, at: [20, 8]}, late: {type: sergeant, at: [20, 4], arrives: 2}}
  blue: {foe: {type: sergeant, at: [30, 30], acted: true}}
orders: {plans: {us: go to 20 4}}
dice: [1]
expect: {red: {us: {at: [20, 4]}, late: {at: [20, 3]}}}
---
case: he is no target
armies:
  red: {us: {type: archer, at: [10, 10]}}
  blue: {foe: {type: sergeant, at: [34, 34], acted: true}, late: {type: sergeant, at: [10, 16], arrives: 3}}
orders: {plans: {us: shoot nearest}}
dice: [1]
expect: {round: 2, blue: {late: {arrives: 3}}}
---
case: a side with a figure to come is not beaten
armies:
  red: {us: {type: sergeant, at: [4, 4]}}
  blue: {foe: {type: sergeant, at: [30, 30], fleeing: true, acted: true}, late: {type: sergeant, at: [10, 34], arrives: 3}}
orders: {plans: {us: hold}}
dice: [1]
expect: {round: 2}
