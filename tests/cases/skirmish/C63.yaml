# C63: The other must accept, or lose the ability to rally.
case: he refuses, and then rallies nobody
armies:
  red: {us: {type: knight, at: [10, 4]}}
  blue: {foe: {type: knight, at: [10, 16]}, runner: {type: archer, at: [14, 16], fleeing: true, acted: true}}
orders: {plans: {us: challenge foe}}
blue: {plans: {foe: rally}, standing: {challenge: refuse}}
dice: [1, 1, 1]
expect: {blue: {foe: {disgraced: true, duel: ~}, runner: {fleeing: true}}}
