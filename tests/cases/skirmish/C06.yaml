# C6: The die drawn says which side goes next.
case: Blue's is drawn, so its archer shoots first
armies:
  red: {us: {type: archer, at: [10, 10]}}
  blue: {foe: {type: archer, at: [10, 20]}}
orders: {}
dice: [2, 1, 6, 6]
winner: blue
