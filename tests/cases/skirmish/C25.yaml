# C25: The winner may follow up or disengage.
case: following
armies:
  red: {us: {type: sergeant, at: [10, 10]}}
  blue: {foe: {type: sergeant, at: [10, 11], acted: true}}
orders: {plans: {us: fight}, standing: {follow-up: us}}
dice: [1, 3, 2]
expect: {red: {us: {at: [10, 11]}}}
---
case: staying
armies:
  red: {us: {type: man-at-arms, at: [10, 10]}}
  blue: {foe: {type: sergeant, at: [10, 11], acted: true}}
orders: {plans: {us: fight}, standing: {break-off: us}}
dice: [1, 3, 2]
expect: {red: {us: {at: [10, 10]}}}
