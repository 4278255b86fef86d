# C17: Shooting normally hits on 3+.
case: with no skill, a 2 misses and a 3 hits
types: {levy: {like: archer, shoot: 0}}
armies:
  red: {us: {type: levy, at: [10, 10]}}
  blue: {foe: {type: sergeant, at: [10, 20], acted: true}}
orders: {plans: {us: shoot foe}}
dice: [3, 2, 3, 1, 6]
says: ['2, needs 3: misses', '3, needs 3: hits']
