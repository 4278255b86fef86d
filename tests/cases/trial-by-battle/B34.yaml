# B34: An enemy that loses 2 or more stamina to artillery in a round takes a courage test.
case: it fails, and breaks
armies:
  red: {us: {type: artillery, at: [10, 4]}}
  blue: {foe: {type: infantry, at: [10, 30]}}
orders: {}
dice: [4, 1, 1, 4, 4]
winner: red
says: [BREAKS]
