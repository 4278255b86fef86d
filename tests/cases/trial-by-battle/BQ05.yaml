# BQ5: A charge needs its target in arc and in reach. The charger squares up, one to a face, and
# goes at most an inch beyond its move.
case: at exactly its move
armies:
  red: {us: {type: mounted-knights, at: [10, 10]}}
  blue: {foe: {type: infantry, at: [10, 21]}}
orders: {units: {us: charge foe}}
dice: [1, 6, 6]
expect: {red: {us: {at: [10, 19], fights: foe}}, blue: {foe: {fights: us}}}
---
case: too far
armies:
  red: {us: {type: mounted-knights, at: [10, 10]}}
  blue: {foe: {type: infantry, at: [10, 21.4]}}
orders: {units: {us: charge foe}}
refused: 9.4 inches away; Mounted Knights move 9
---
case: out of arc
armies:
  red: {us: {type: mounted-knights, at: [10, 10]}}
  blue: {foe: {type: infantry, at: [17, 12]}}
orders: {units: {us: charge foe}}
refused: more than 45°
---
case: coming in askew, it squares up
armies:
  red: {us: {type: mounted-knights, at: [10, 10], facing: north-east}}
  blue: {foe: {type: infantry, at: [12, 18]}}
orders: {units: {us: charge foe}}
dice: [1, 6, 6]
expect: {red: {us: {at: [10.7, 16], facing: north}}}
---
case: one attacker to a face
armies:
  red: {us: {type: mounted-knights, at: [8, 10]}, them: {type: mounted-knights, at: [13, 10]}}
  blue: {foe: {type: infantry, at: [10, 18]}}
orders: {units: {us: charge foe, them: charge foe}}
refused: already stands
---
case: it must fit
terrain: {west: {type: lake, from: [0, 15], to: [8.5, 17]}, east: {type: lake, from: [11.5, 15], to: [20, 17]}}
armies:
  red: {us: {type: mounted-knights, at: [10, 10]}}
  blue: {foe: {type: infantry, at: [10, 18]}}
orders: {units: {us: charge foe}}
refused: no room
---
case: the gap is under 6 inches, but the near place is blocked, and the next is 9 inches off
armies:
  red: {us: {type: arbalesters, at: [24.2, 19.3], facing: north-west}}
  blue: {guns: {type: handgunners, at: [24.3, 27.9], facing: south-east}, pikes: {type: pikemen, at: [21.3, 23.3], facing: south}}
orders: {units: {us: charge guns}}
refused: BQ4
---
case: the gap is 5.9 inches, but to clear a lake it would go 5.5 across and 5.5 up
terrain: {lake: {type: lake, from: [0, 15], to: [9.5, 17]}}
armies:
  red: {us: {type: infantry, at: [6, 10.5]}}
  blue: {foe: {type: infantry, at: [10, 18]}}
orders: {units: {us: charge foe}}
refused: more than an inch beyond its move of 6
---
case: revision 1 measures only the gap
revision: 1
armies:
  red: {us: {type: arbalesters, at: [24.2, 19.3], facing: north-west}}
  blue: {guns: {type: handgunners, at: [24.3, 27.9], facing: south-east}, pikes: {type: pikemen, at: [21.3, 23.3], facing: south}}
orders: {units: {us: charge guns}}
dice: [1]
expect: {red: {us: {fights: guns}}}
says: ['5.8"']
---
case: the log gives how far its centre went, here 3 across and 4 up
armies:
  red: {us: {type: light-infantry, at: [10, 10]}}
  blue: {foe: {type: infantry, at: [15, 16]}}
orders: {units: {us: charge foe}}
dice: [1]
expect: {red: {us: {at: [13, 14], fights: foe}}}
says: ['5"']
