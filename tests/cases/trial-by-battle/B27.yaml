# B27: Their archery hits are saved at -1.
case: against infantry's 4+, a 4 fails and a 5 saves
armies:
  red: {us: {type: arbalesters, at: [10, 4]}}
  blue: {foe: {type: infantry, at: [10, 16]}}
orders: {}
dice: [3, 4, 5]
expect: {blue: {foe: {stamina: 5}}}
says: ['saves on 5+ (4+, -1 piercing)']
