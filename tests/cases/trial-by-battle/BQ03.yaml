# BQ3: A round is one turn for each side: move, shoot, melee, courage, removal.
case: the gun's dice come first, then the melee's, and last the test; then Blue ends the round
armies:
  red: {pikes: {type: pikemen, at: [30, 4]}, gun: {type: artillery, at: [10, 4]}}
  blue: {foe: {type: infantry, at: [10, 30]}, other: {type: infantry, at: [30, 8]}}
orders: {units: {pikes: charge other}}
dice: [4, 1, 1, 1, 6, 6, 1, 1]
then: [{orders: {}, dice: [1]}]
expect: {round: 2, next: red, blue: {foe: {stamina: 4}, other: {stamina: ~}}}
