# BQ17: The General joins or leaves by moving, and moves with his unit. He never fights alone, or
# blocks.
case: he joins, and is carried along
armies:
  red: {us: {type: infantry, at: [10, 10]}, general: {at: [10, 2]}}
  blue: {foe: {type: infantry, at: [33, 35]}}
orders: {units: {general: join us, us: advance 6}}
expect: {red: {general: {at: [10, 16], with: us}}}
---
case: he leaves
armies:
  red: {us: {type: infantry, at: [10, 10]}, general: {with: us}}
  blue: {foe: {type: infantry, at: [33, 35]}}
orders: {units: {general: go to 4 4, us: advance 6}}
expect: {red: {general: {at: [4, 4], with: ~}}}
---
case: only within his move
armies:
  red: {us: {type: infantry, at: [10, 16]}, general: {at: [10, 2]}}
  blue: {foe: {type: infantry, at: [33, 35]}}
orders: {units: {general: join us}}
refused: 13 inches away
---
case: he helps against gunfire too
armies:
  red: {us: {type: handgunners, at: [10, 4]}}
  blue: {foe: {type: infantry, at: [10, 16]}, general: {with: foe}}
orders: {}
dice: [3, 1, 1, 4, 4]
expect: {blue: {foe: {stamina: 4}}}
---
case: he blocks neither a move nor a shot
armies:
  red: {us: {type: light-cavalry, at: [10, 4]}, general: {at: [10, 8]}}
  blue: {foe: {type: infantry, at: [10, 20]}, general: {at: [10, 16]}}
orders: {units: {us: advance 6}}
dice: [3, 1]
expect: {blue: {foe: {stamina: 5}}}
---
case: he cannot charge
armies:
  red: {us: {type: infantry, at: [30, 4]}, general: {at: [10, 4]}}
  blue: {foe: {type: infantry, at: [10, 8]}}
orders: {units: {general: charge foe}}
refused: cannot fight
---
case: there is only one
armies:
  red: {us: {type: infantry, at: [30, 4]}, general: {at: [10, 4]}, other: {type: general, at: [14, 4]}}
  blue: {foe: {type: infantry, at: [33, 35]}}
refused: two Generals
---
case: carried by one unit, he cannot ride on to another
armies:
  red: {us: {type: infantry, at: [10, 4]}, them: {type: infantry, at: [10, 20]}, general: {with: us}}
  blue: {foe: {type: infantry, at: [33, 35]}}
orders: {units: {us: advance 6, general: join them}}
refused: BQ17
