# C18: That changes if the target has moved twice in the round.
case: after his run, an archer's 2 misses
armies:
  red: {us: {type: archer, at: [10, 4]}}
  blue: {foe: {type: sergeant, at: [10, 27]}}
orders: {plans: {us: shoot foe}}
blue: {plans: {foe: go to 10 15}}
dice: [2, 3, 1, 2]
says: ['2 (2 +1 skill -1 running), needs 3: misses']
