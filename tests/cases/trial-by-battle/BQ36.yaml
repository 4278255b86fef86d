# BQ36: Any turn halves a pike unit's move, squaring up in a charge too. Only an about-turn stops
# it: pivots are not added up.
case: 45 and 45
armies:
  red: {us: {type: pikemen, at: [10, 10]}}
  blue: {foe: {type: infantry, at: [33, 35]}}
orders: {units: {us: 'go to 11 11, face north'}}
expect: {red: {us: {at: [11, 11], facing: north}}}
---
case: 90 and 45 in revision 1
revision: 1
armies:
  red: {us: {type: pikemen, at: [10, 10]}}
  blue: {foe: {type: infantry, at: [33, 35]}}
orders: {units: {us: 'move east 1, face north-east'}}
refused: B31
---
case: a pivot after the move counts
armies:
  red: {us: {type: pikemen, at: [10, 10]}}
  blue: {foe: {type: infantry, at: [33, 35]}}
orders: {units: {us: 'advance 3, face east'}}
refused: B30
---
case: a charge of 2.9 inches, 45 degrees off
armies:
  red: {us: {type: pikemen, at: [10, 10]}}
  blue: {foe: {type: infantry, at: [14, 14]}}
orders: {units: {us: charge foe}}
refused: B30
---
case: 90 and 45 back
armies:
  red: {us: {type: pikemen, at: [10, 10]}}
  blue: {foe: {type: infantry, at: [33, 35]}}
orders: {units: {us: 'move east 2, face north-east'}}
expect: {red: {us: {at: [12, 10], facing: north-east}}}
---
case: 90 and 90 back
armies:
  red: {us: {type: pikemen, at: [10, 10]}}
  blue: {foe: {type: infantry, at: [33, 35]}}
orders: {units: {us: 'move east 2, face north'}}
expect: {red: {us: {at: [12, 10], facing: north}}}
---
case: 90 and 90 more is an about-turn
armies:
  red: {us: {type: pikemen, at: [10, 10]}}
  blue: {foe: {type: infantry, at: [33, 35]}}
orders: {units: {us: 'move east 1, face south'}}
refused: B31
---
case: so is retiring
armies:
  red: {us: {type: pikemen, at: [10, 10]}}
  blue: {foe: {type: infantry, at: [33, 35]}}
orders: {units: {us: retire 1}}
refused: when they turn about
---
case: squaring up by 45 degrees halves the charge
armies:
  red: {us: {type: pikemen, at: [10, 10]}}
  blue: {foe: {type: infantry, at: [10, 16], facing: north-east}}
orders: {units: {us: charge foe}}
refused: B30
---
case: in revision 1 it is free
revision: 1
armies:
  red: {us: {type: pikemen, at: [10, 10]}}
  blue: {foe: {type: infantry, at: [10, 16], facing: north-east}}
orders: {units: {us: charge foe}}
dice: [1, 6, 6, 6, 6]
expect: {red: {us: {fights: foe}}}
