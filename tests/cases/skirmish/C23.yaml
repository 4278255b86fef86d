# C23: He can get up in his turn.
case: with his action
armies:
  red: {us: {type: sergeant, at: [10, 10], prone: true}}
  blue: {foe: {type: sergeant, at: [33, 35], acted: true}}
orders: {}
dice: [1]
expect: {red: {us: {prone: ~, at: [10, 10]}}}
