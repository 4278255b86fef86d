# C36: Weapons may differ more finely, and some may add initiative.
case: a scenario's own weapon
weapons: {rapier: {initiative: +1, skill: +1}}
armies:
  red: {us: {type: sergeant, at: [10, 10], weapon: rapier}}
  blue: {foe: {type: sergeant, at: [10, 11], acted: true}}
orders: {plans: {us: fight}}
dice: [1, 2, 3, 2, 3]
says: ['2 actions (+1 initiative)', '4 (2 +1 skill +1 weapon)']
