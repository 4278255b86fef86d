# BQ4: A unit pivots, goes straight, and pivots again. It passes through nobody, and ends an inch
# from enemies.
case: both pivots are free
armies:
  red: {us: {type: infantry, at: [10, 10]}}
  blue: {foe: {type: infantry, at: [33, 35]}}
orders: {units: {us: 'move west 6, face south'}}
expect: {red: {us: {at: [4, 10], facing: south}}}
---
case: not through friends
armies:
  red: {us: {type: mounted-knights, at: [10, 10]}, them: {type: infantry, at: [10, 14]}}
  blue: {foe: {type: infantry, at: [33, 35]}}
orders: {units: {us: advance 9}}
refused: would overlap `them`
---
case: unless they move first
armies:
  red: {us: {type: mounted-knights, at: [10, 10]}, them: {type: infantry, at: [10, 14]}}
  blue: {foe: {type: infantry, at: [33, 35]}}
orders: {units: {them: move east 6, us: advance 9}}
expect: {red: {us: {at: [10, 19]}}}
---
case: an inch short of the enemy
armies:
  red: {us: {type: infantry, at: [10, 10]}}
  blue: {foe: {type: infantry, at: [10, 16]}}
orders: {units: {us: move toward foe}}
expect: {red: {us: {at: [10, 13], facing: north}}}
---
case: and no nearer
armies:
  red: {us: {type: infantry, at: [10, 10]}}
  blue: {foe: {type: infantry, at: [10, 16]}}
orders: {units: {us: advance 3.1}}
refused: less than an inch
---
case: a unit turns about between neighbours, as only its final footprint must fit
armies:
  red: {us: {type: infantry, at: [10, 10]}, left: {type: infantry, at: [6, 10]}, right: {type: infantry, at: [14, 10]}}
  blue: {foe: {type: infantry, at: [33, 35]}}
orders: {units: {us: face south}}
expect: {red: {us: {facing: south}}}
---
case: '`move toward` goes round a lake that is in the way'
terrain: {mere: {type: lake, from: [4, 12], to: [20, 14]}, goal: {type: hill, from: [8, 20], to: [12, 24]}}
armies:
  red: {us: {type: mounted-knights, at: [14, 6]}}
  blue: {foe: {type: infantry, at: [33, 35]}}
orders: {units: {us: move toward goal}}
then:
  - {orders: {}}
  - {orders: {units: {us: move toward goal}}}
  - {orders: {}}
  - {orders: {units: {us: move toward goal}}}
  - {orders: {}}
  - {orders: {units: {us: move toward goal}}}
  - {orders: {}}
  - {orders: {units: {us: move toward goal}}}
expect: {red: {us: {at: [10, 22]}}}
---
case: and round a friend, to an inch short of the enemy
armies:
  red: {us: {type: infantry, at: [18, 8]}, them: {type: infantry, at: [18, 13]}}
  blue: {foe: {type: infantry, at: [18, 30]}}
orders: {units: {us: move toward foe}}
then:
  - {orders: {}}
  - {orders: {units: {us: move toward foe}}}
  - {orders: {}}
  - {orders: {units: {us: move toward foe}}}
  - {orders: {}}
  - {orders: {units: {us: move toward foe}}}
  - {orders: {}}
  - {orders: {units: {us: move toward foe}}}
  - {orders: {}}
  - {orders: {units: {us: move toward foe}}}
  - {orders: {}}
  - {orders: {units: {us: move toward foe}}}
  - {orders: {}}
  - {orders: {units: {us: charge foe}}, dice: [1]}
expect: {red: {us: {fights: foe}}}
---
case: a pivot is of any size, so a turn to the left must name its facing
armies:
  red: {us: {type: infantry, at: [10, 10]}}
  blue: {foe: {type: infantry, at: [33, 35]}}
orders: {units: {us: wheel left}}
refused: does not say how far to turn
---
case: as must a turn to the right
armies:
  red: {us: {type: infantry, at: [10, 10]}}
  blue: {foe: {type: infantry, at: [33, 35]}}
orders: {units: {us: turn to the right}}
refused: does not say how far to turn
---
case: a unit may wheel to a facing, or to a unit that is called `right`
armies:
  red: {us: {type: infantry, at: [10, 10]}, right: {type: infantry, at: [20, 10]}}
  blue: {foe: {type: infantry, at: [33, 35]}}
orders: {units: {us: wheel right, right: wheel to north-west}}
expect: {red: {us: {facing: east}, right: {facing: north-west}}}
