# CQ19: Each standing enemy strikes a leaver, who alone can be hurt, and goes on unless felled.
case: two blows, and none from the prone; his own winning 8 does nothing
armies:
  red: {us: {type: man-at-arms, at: [10, 10]}}
  blue: {a: {type: sergeant, at: [10, 11], acted: true}, b: {type: sergeant, at: [9, 10], acted: true}, c: {type: sergeant, at: [11, 10], prone: true, acted: true}}
orders: {plans: {us: go to 10 5}}
dice: [1, 1, 6, 4, 2]
expect: {red: {us: {at: [10, 5]}}, blue: {a: {at: [10, 11], prone: ~}}}
---
case: felled
armies:
  red: {us: {type: sergeant, at: [10, 10]}}
  blue: {foe: {type: sergeant, at: [10, 11], acted: true}}
orders: {plans: {us: go to 10 4}}
dice: [1, 3, 1]
expect: {red: {us: {at: [10, 10], prone: true}}}
