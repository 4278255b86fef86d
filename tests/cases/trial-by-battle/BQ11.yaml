# BQ11: A melee lasts until one side is gone. A unit with a free front may turn to an attacker,
# and strikes.
case: locked
armies:
  red: {us: {type: infantry, at: [10, 4], fights: foe}}
  blue: {foe: {type: infantry, at: [10, 6]}}
orders: {units: {us: retire 2}}
refused: BQ11
---
case: free once the enemy is gone
armies:
  red: {us: {type: infantry, at: [10, 4], fights: foe}}
  blue: {foe: {type: infantry, at: [10, 6], stamina: 1}, other: {type: infantry, at: [30, 30]}}
orders: {}
dice: [2, 1]
then: [{orders: {}}, {orders: {units: {us: advance 6}}}]
expect: {red: {us: {at: [10, 10], fights: ~}}}
---
case: hit on the flank, it turns by default and closes up
armies:
  red: {us: {type: infantry, at: [10, 10]}}
  blue: {foe: {type: infantry, at: [13, 10], facing: west, fights: us}}
orders: {}
dice: [2, 1]
expect: {red: {us: {at: [11, 10], facing: east, fights: foe}}, blue: {foe: {stamina: 5}}}
---
case: to the stronger of two, and the other closes up behind it
armies:
  red: {us: {type: infantry, at: [10, 10]}}
  blue: {strong: {type: infantry, at: [13, 10], facing: west, fights: us}, weak: {type: infantry, at: [7, 10], facing: east, fights: us, stamina: 3}}
orders: {}
dice: [1]
expect: {red: {us: {fights: strong}}, blue: {weak: {at: [9, 10], fights: us}}}
---
case: or as ordered
armies:
  red: {us: {type: infantry, at: [10, 10]}}
  blue: {strong: {type: infantry, at: [13, 10], facing: west, fights: us}, weak: {type: infantry, at: [7, 10], facing: east, fights: us, stamina: 3}}
orders: {units: {us: face weak}}
dice: [1]
expect: {red: {us: {facing: west, fights: weak}}}
---
case: or not at all
armies:
  red: {us: {type: infantry, at: [10, 10]}}
  blue: {foe: {type: infantry, at: [10, 8], facing: north, fights: us}}
orders: {units: {us: stand}}
expect: {red: {us: {facing: north, fights: ~}}}
---
case: and never with an enemy on its front
armies:
  red: {us: {type: infantry, at: [10, 10], fights: foe}}
  blue: {foe: {type: infantry, at: [10, 12]}, other: {type: infantry, at: [10, 8], facing: north, fights: us}}
orders: {units: {us: face other}}
refused: BQ11
