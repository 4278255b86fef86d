# B25: Arbalesters without pavises save on 5+.
case: a 4 fails and a 5 saves
armies:
  red: {us: {type: infantry, at: [10, 4], fights: foe}}
  blue: {foe: {type: arbalesters, at: [10, 6], pavises: false}}
orders: {}
dice: [3, 4, 5]
expect: {blue: {foe: {stamina: 5}}}
