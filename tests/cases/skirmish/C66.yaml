# C66: They roll on his Bravery.
case: 9 passes, and 10 fails
armies:
  red: {us: {type: knight, at: [10, 20]}, a: {type: archer, at: [10, 14], fleeing: true, acted: true}, b: {type: archer, at: [14, 14], fleeing: true, acted: true}}
  blue: {foe: {type: sergeant, at: [33, 35], acted: true}}
orders: {plans: {us: rally}}
dice: [1, 4, 5, 5, 5]
expect: {red: {a: {fleeing: ~}, b: {fleeing: true}}}
