# CQ2: The figure is chosen after the roll.
case: as printed, the die is known when the order is given
options: {pace: activation}
armies:
  red: {a: {type: sergeant, at: [10, 2]}, b: {type: sergeant, at: [14, 2]}}
  blue: {foe: {type: sergeant, at: [33, 35], acted: true}}
set-up: [5]
orders: {plans: {b: go to 14 30}}
dice: [1]
expect: {red: {b: {at: [14, 20], acted: true}, a: {acted: ~}}, drawn: {side: red, roll: 1}}
---
case: and a queued figure takes the next die, if it is Red's too, but play stops at Blue's
options: {pace: activation}
armies:
  red: {a: {type: sergeant, at: [10, 2]}, b: {type: sergeant, at: [14, 2]}, c: {type: sergeant, at: [18, 2]}}
  blue: {foe: {type: sergeant, at: [33, 35]}}
set-up: [1, 1]
orders: {plans: {c: hold, a: hold, b: hold}}
dice: [1, 1, 2, 3]
expect: {red: {a: {acted: true}, b: {acted: ~}, c: {acted: true}}, drawn: {side: blue, roll: 2}}
---
case: in a plan, a figure can wait for a good die
armies:
  red: {a: {type: sergeant, at: [10, 2]}, b: {type: sergeant, at: [14, 2]}}
  blue: {foe: {type: sergeant, at: [33, 35], acted: true}}
orders: {queue: [a wants 3, b], plans: {a: go to 10 30, b: go to 14 30}}
dice: [1, 5]
expect: {red: {a: {at: [10, 20]}, b: {at: [14, 8]}}}
---
case: or have a plan for each number of actions
armies:
  red: {a: {type: sergeant, at: [10, 2]}, b: {type: sergeant, at: [14, 2]}}
  blue: {foe: {type: sergeant, at: [33, 35], acted: true}}
orders: {plans: {a: {1: go to 6 2, 3: go to 10 30}, b: {1: go to 18 2, 3: go to 14 30}}}
dice: [3, 5]
expect: {red: {a: {at: [6, 2]}, b: {at: [14, 20]}}}
