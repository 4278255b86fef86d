# C4: A round is activations, actions, Bravery rolls, and then the check for a winner.
case: the last figure's flight at step 3 ends the game at step 4
armies:
  red: {us: {type: archer, at: [10, 10]}}
  blue: {foe: {type: priest, at: [10, 20], acted: true}}
orders: {plans: {us: shoot foe}}
dice: [1, 6, 1, 6, 6]
winner: red
