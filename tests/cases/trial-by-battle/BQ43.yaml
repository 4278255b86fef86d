# BQ43: A unit that `arrives` is placed before its side's orders for that round, at the free point
# nearest to its `at`. Until then it is off the table, but counts as part of its army.
case: it moves in the round that it arrives
armies:
  red: {us: {type: infantry, at: [4, 4]}, late: {type: infantry, at: [20, 3], arrives: 2}}
  blue: {foe: {type: infantry, at: [33, 35]}}
orders: {}
then: [{orders: {}}, {orders: {units: {late: advance 6}}}]
expect: {red: {late: {at: [20, 9], arrives: ~}}}
says: ['ARRIVES at 20, 3']
---
case: it takes no order before
armies:
  red: {us: {type: infantry, at: [4, 4]}, late: {type: infantry, at: [20, 3], arrives: 2}}
  blue: {foe: {type: infantry, at: [33, 35]}}
orders: {units: {late: advance 6}}
refused: BQ43
---
case: it is no target, and blocks nothing
armies:
  red: {us: {type: archers, at: [10, 4]}}
  blue: {late: {type: infantry, at: [10, 10], arrives: 3}, foe: {type: infantry, at: [10, 16]}}
orders: {}
dice: [2, 1]
expect: {blue: {foe: {stamina: 5}, late: {stamina: ~, arrives: 3}}}
---
case: its point is taken, so it stands a base's depth behind
armies:
  red: {us: {type: infantry, at: [20, 2]}, late: {type: infantry, at: [20, 6], arrives: 2}}
  blue: {foe: {type: infantry, at: [33, 35]}}
orders: {units: {us: advance 4}}
then: [{orders: {}}]
expect: {red: {us: {at: [20, 6]}, late: {at: [20, 4], arrives: ~}}}
---
case: one lost of two is not more than half
armies:
  red: {us: {type: archers, at: [10, 4]}}
  blue: {late: {type: infantry, at: [30, 33], arrives: 3}, foe: {type: infantry, at: [10, 16], stamina: 1}}
orders: {}
dice: [2, 1]
expect: {next: blue, blue: {foe: {stamina: 0}}}
---
case: the General comes with his unit
armies:
  red: {us: {type: infantry, at: [4, 4]}, late: {type: infantry, at: [20, 3], arrives: 2}, general: {with: late}}
  blue: {foe: {type: infantry, at: [33, 35]}}
orders: {}
then: [{orders: {}}, {orders: {units: {general: move north 8}}}]
expect: {red: {general: {at: [20, 11], arrives: ~}}}
---
case: he cannot come later than his unit
armies:
  red: {us: {type: infantry, at: [4, 4]}, general: {with: us, arrives: 2}}
  blue: {foe: {type: infantry, at: [33, 35]}}
refused: must be the same as that unit's
