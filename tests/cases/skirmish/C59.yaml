# C59: A crossbowman with a pavisier is -2 to be hit.
case: a 3 misses
armies:
  red: {us: {type: archer, at: [10, 10]}}
  blue: {foe: {type: crossbowman, at: [10, 20], acted: true}, shield: {type: pavisier, at: [10, 18.5], acted: true}}
orders: {plans: {us: shoot foe}}
dice: [1, 3]
says: ['2 (3 +1 skill -2 pavise), needs 3: misses']
