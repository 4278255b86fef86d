# CQ29: A serious wound is -1 to fight and to shoot.
case: both
armies:
  red: {us: {type: archer, at: [10, 10], wound: serious}, them: {type: sergeant, at: [25, 10], wound: serious}}
  blue: {foe: {type: sergeant, at: [10, 20], acted: true}, other: {type: sergeant, at: [25, 11], acted: true}}
orders: {}
dice: [1, 2, 1, 3, 2]
says: ['2 (2 +1 skill -1 wound), needs 3: misses', '3 (3 +1 skill -1 wound) against 3']
