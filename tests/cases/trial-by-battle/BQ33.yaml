# BQ33: Pavises give 4+ against everything.
case: arrows in the back
armies:
  red: {us: {type: archers, at: [10, 4]}}
  blue: {foe: {type: arbalesters, at: [10, 16], facing: north}}
orders: {}
dice: [3, 3, 4]
expect: {blue: {foe: {stamina: 5}}}
