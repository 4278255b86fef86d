# B29: An enemy that loses 2 or more stamina to handguns in a round takes a courage test.
case: losing 2
armies:
  red: {us: {type: handgunners, at: [10, 4]}}
  blue: {foe: {type: infantry, at: [10, 16]}}
orders: {}
dice: [3, 1, 1, 3, 4]
expect: {blue: {foe: {stamina: 4}}}
says: [under gunfire]
---
case: archers cause no fear
armies:
  red: {us: {type: archers, at: [10, 4]}}
  blue: {foe: {type: infantry, at: [10, 16]}}
orders: {}
dice: [3, 1, 1]
expect: {blue: {foe: {stamina: 4}}}
