# CQ18: A push that is blocked is angled, and then shortened. Following up is free and keeps
# contact, but not while touching another enemy.
case: so two actions are two fights
armies:
  red: {us: {type: man-at-arms, at: [10, 10]}}
  blue: {foe: {type: sergeant, at: [10, 11], acted: true}}
orders: {plans: {us: fight}}
dice: [3, 3, 2, 3, 2]
expect: {red: {us: {at: [10, 12]}}, blue: {foe: {at: [10, 13]}}}
---
case: another holds him
armies:
  red: {us: {type: man-at-arms, at: [10, 10]}}
  blue: {foe: {type: sergeant, at: [10, 11], acted: true}, other: {type: sergeant, at: [9, 10], acted: true}}
orders: {plans: {us: fight foe}}
dice: [1, 3, 2]
expect: {red: {us: {at: [10, 10]}}}
---
case: a friend behind turns the push 27 degrees toward the middle, and the winner breaks off
armies:
  red: {us: {type: sergeant, weapon: dagger, at: [12, 10]}}
  blue: {foe: {type: sergeant, weapon: dagger, at: [12, 11], acted: true}, behind: {type: priest, at: [12, 12.9], acted: true}}
orders: {plans: {us: 'fight foe, hold'}, standing: {break-off: [us]}}
dice: [1, 3, 2]
expect: {red: {us: {at: [12, 10]}}, blue: {foe: {at: [12.44 to 12.45, 11.89 to 11.9]}}}
---
case: in revision 1 he cancels it
revision: 1
armies:
  red: {us: {type: sergeant, weapon: dagger, at: [12, 10]}}
  blue: {foe: {type: sergeant, weapon: dagger, at: [12, 11], acted: true}, behind: {type: priest, at: [12, 12.9], acted: true}}
orders: {plans: {us: 'fight foe, hold'}, standing: {break-off: [us]}}
dice: [1, 3, 2]
expect: {blue: {foe: {at: [12, 11]}}}
---
case: in a blind alley the push is short
terrain:
  west: {type: building, from: [8, 9], to: [11.5, 14]}
  east: {type: building, from: [12.5, 9], to: [16, 14]}
  end: {type: building, from: [11.5, 12.1], to: [12.5, 14]}
armies:
  red: {us: {type: sergeant, weapon: dagger, at: [12, 10]}}
  blue: {foe: {type: sergeant, weapon: dagger, at: [12, 11], acted: true}}
orders: {plans: {us: fight foe}}
dice: [1, 3, 2]
expect: {red: {us: {at: [12, 10.5]}}, blue: {foe: {at: [12, 11.5]}}}
