# C22: A loser who rolled a natural 1 falls prone.
case: he falls
armies:
  red: {us: {type: sergeant, at: [10, 10]}}
  blue: {foe: {type: sergeant, at: [10, 11], acted: true}}
orders: {plans: {us: fight}}
dice: [1, 3, 1]
expect: {blue: {foe: {prone: true}}}
---
case: a winner who rolled one does not
armies:
  red: {us: {type: man-at-arms, at: [10, 10]}}
  blue: {foe: {type: priest, at: [10, 11], acted: true}}
orders: {plans: {us: fight}}
dice: [1, 1, 2]
expect: {red: {us: {prone: ~}}, blue: {foe: {at: [10, 12]}}}
