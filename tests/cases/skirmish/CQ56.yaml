# CQ56: A shooter with no plan and no shot moves to get one, and never into an enemy's reach.
case: he steps aside from a building, and shoots
terrain: {barn: {type: building, from: [17, 16], to: [19, 18]}}
armies:
  red: {us: {type: archer, at: [18, 12]}}
  blue: {foe: {type: knight, at: [18, 22], acted: true}}
orders: {}
dice: [3, 1]
expect: {red: {us: {at: [14 to 22, 12]}}}
says: [Us shoots Foe]
---
case: in revision 1 he runs at the enemy
revision: 1
terrain: {barn: {type: building, from: [17, 16], to: [19, 18]}}
armies:
  red: {us: {type: archer, at: [18, 12]}}
  blue: {foe: {type: knight, at: [18, 22], acted: true}}
orders: {}
dice: [1]
expect: {red: {us: {at: [14 to 22, 17 to 18]}}}
---
case: out of range, he advances
armies:
  red: {us: {type: archer, at: [18, 2]}}
  blue: {foe: {type: knight, at: [18, 34], acted: true}}
orders: {}
dice: [1]
expect: {red: {us: {at: [18, 8]}}}
---
case: with every enemy in a melee, he stays out of it
armies:
  red: {us: {type: archer, at: [18, 12]}, them: {type: sergeant, at: [18, 17], acted: true}}
  blue: {foe: {type: knight, at: [18, 18], acted: true}}
orders: {}
dice: [5]
expect: {red: {us: {at: [18, 12]}}}
