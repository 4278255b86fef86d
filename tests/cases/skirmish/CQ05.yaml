# CQ5: Bases are an inch across. Difficult ground halves a move, walls and buildings block, and so
# do enemies.
case: rough ground
terrain: {mire: {type: rough, from: [0, 4], to: [20, 20]}}
armies:
  red: {us: {type: sergeant, at: [10, 2]}}
  blue: {foe: {type: sergeant, at: [33, 35], acted: true}}
orders: {plans: {us: go to 10 30}}
dice: [1]
expect: {red: {us: {at: [10, 5]}}}
---
case: a wall across the table
terrain: {wall: {type: wall, from: [0, 5.1], to: [36, 5.1]}}
armies:
  red: {us: {type: sergeant, at: [10, 2]}}
  blue: {foe: {type: sergeant, at: [33, 35], acted: true}}
orders: {plans: {us: go to 10 30}}
dice: [5]
expect: {red: {us: {at: [10, 4.5]}}}
---
case: a building is gone round, so 8 inches take more than two moves but not more than three
terrain: {barn: {type: building, from: [5, 4], to: [15, 8]}}
armies:
  red: {us: {type: sergeant, at: [10, 2]}}
  blue: {foe: {type: sergeant, at: [33, 35], acted: true}}
orders: {plans: {us: go to 10 10}}
dice: [5]
expect: {red: {us: {at: [10, 10]}}}
says: ['3 actions; moves 16.']
---
case: an enemy is gone round without a fight, and a friend passed through
armies:
  red: {us: {type: sergeant, at: [10, 2]}, them: {type: sergeant, at: [10, 4], acted: true}}
  blue: {foe: {type: sergeant, at: [10, 8], acted: true}}
orders: {plans: {us: go to 10 12}}
dice: [3]
expect: {red: {us: {at: [10, 12]}}}
---
case: bases cannot overlap
armies:
  red: {us: {type: sergeant, at: [10, 2]}, them: {type: sergeant, at: [10.9, 2]}}
  blue: {foe: {type: sergeant, at: [33, 35], acted: true}}
refused: less than an inch
---
case: from beside an enemy he steps clear, and has his whole move
armies:
  red: {us: {type: sergeant, at: [10, 10]}}
  blue: {foe: {type: sergeant, at: [10.6, 10.84], acted: true, prone: true}}
orders: {plans: {us: go to 10 30}}
dice: [1]
says: ['moves 6"']
---
case: he goes round his friends to the enemy's open side
armies:
  red:
    us: {type: man-at-arms, at: [10, 7.5]}
    a: {type: sergeant, at: [10, 9], acted: true}
    b: {type: sergeant, at: [9.1, 9.5], acted: true}
    c: {type: sergeant, at: [10.9, 9.5], acted: true}
  blue: {foe: {type: sergeant, at: [10, 10], acted: true}}
orders: {}
dice: [1]
says: [moves into contact with Foe]
