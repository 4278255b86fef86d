# C65: A knight may spend an action to rally fleeing troops within 12 inches.
case: at 12, but not farther
armies:
  red: {lord: {type: priest, at: [30, 4], leader: true, acted: true}, us: {type: knight, at: [10, 20]}, near: {type: archer, at: [10, 8], fleeing: true, acted: true}, far: {type: archer, at: [22.1, 20], fleeing: true, acted: true}}
  blue: {foe: {type: sergeant, at: [33, 35], acted: true}}
orders: {plans: {us: rally}}
dice: [1, 1, 1]
expect: {red: {near: {fleeing: ~}, far: {fleeing: true}}}
