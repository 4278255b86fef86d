# CQ58: Of a group's plan each member does what he can, so the plan is legal whoever is left.
case: the last archer is dead
armies:
  red: {us: {type: knight, at: [10, 2]}, ned: {type: archer, wound: dead}, them: {type: sergeant, at: [20, 2]}}
  blue: {foe: {type: knight, at: [10, 34], acted: true}}
orders: {plans: {all: 'shoot nearest, charge nearest'}}
dice: [1, 1]
expect: {red: {us: {at: [10, 12]}}}
---
case: revision 1 refuses it
revision: 1
armies:
  red: {us: {type: knight, at: [10, 2]}, ned: {type: archer, wound: dead}, them: {type: sergeant, at: [20, 2]}}
  blue: {foe: {type: knight, at: [10, 34], acted: true}}
orders: {plans: {all: 'shoot nearest, charge nearest'}}
refused: shoot
---
case: a move that would take one member off the table ends at its edge
armies:
  red: {us: {type: sergeant, at: [10, 2]}, them: {type: sergeant, at: [20, 8]}}
  blue: {foe: {type: knight, at: [10, 34], acted: true}}
orders: {plans: {all: move south 4}}
dice: [1, 1]
expect: {red: {us: {at: [10, 0.5]}, them: {at: [20, 4]}}}
---
case: the one that all go to stays where he is
armies:
  red: {us: {type: sergeant, at: [10, 2]}, them: {type: sergeant, at: [20, 2]}}
  blue: {foe: {type: knight, at: [10, 34], acted: true}}
orders: {plans: {all: go to us}}
dice: [1, 1]
expect: {red: {us: {at: [10, 2]}, them: {at: [14, 2]}}}
---
case: one figure's own plan must be possible for him
armies:
  red: {us: {type: knight, at: [10, 2]}}
  blue: {foe: {type: knight, at: [10, 34], acted: true}}
orders: {plans: {us: shoot nearest}}
refused: shoot
