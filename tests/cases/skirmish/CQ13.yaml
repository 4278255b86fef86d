# CQ13: On a tie nothing happens.
case: even with two 1s
armies:
  red: {us: {type: sergeant, at: [10, 10]}}
  blue: {foe: {type: sergeant, at: [10, 11], acted: true}}
orders: {plans: {us: fight}}
dice: [1, 1, 1]
expect: {red: {us: {at: [10, 10], prone: ~}}, blue: {foe: {at: [10, 11], prone: ~}}}
