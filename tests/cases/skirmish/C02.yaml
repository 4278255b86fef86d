# C2: A figure has Initiative, Move, Shoot and Melee Skill, a weapon, Bravery and abilities.
case: a type of the scenario's own has 2 actions from a 1, moves 3 and fights at +3
types: {champion: {initiative: +1, move: 3, melee: +3, bravery: 10, weapon: sword}}
armies:
  red: {us: {type: champion, at: [10, 10]}}
  blue: {foe: {type: sergeant, at: [10, 14], acted: true}}
orders: {plans: {us: charge foe}}
dice: [1, 1, 3]
says: ['2 actions', '4 (1 +3 skill) against 4 (3 +1 skill)']
