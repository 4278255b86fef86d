# C57: A longbow may shoot with every action.
case: three
armies:
  red: {us: {type: archer, at: [10, 10]}}
  blue: {foe: {type: sergeant, at: [10, 20], acted: true}}
orders: {plans: {us: shoot foe}}
dice: [5, 1, 1, 1]
says: [3 actions]
