# CQ49: A side holds one prayer. It rerolls one friendly roll, and the second result stands.
case: a second priest cannot add to it
armies:
  red: {us: {type: priest, at: [10, 10]}, them: {type: priest, at: [14, 10]}}
  blue: {foe: {type: sergeant, at: [33, 35], acted: true}}
orders: {plans: {us: [pray, pray], them: [pray, go to 14 30]}}
dice: [3, 1]
expect: {prayers: [red], red: {them: {at: [14, 16]}}}
---
case: both dice of the leader's test, and he fails again
armies: {prayers: blue, red: {us: {type: archer, at: [10, 10]}}, blue: {foe: {type: priest, at: [10, 20], acted: true}}}
orders: {}
dice: [1, 6, 1, 6, 6, 6, 5]
winner: red
---
case: in a fight the loser's comes first, and then the other's
armies: {prayers: [red, blue], red: {us: {type: sergeant, at: [10, 10]}}, blue: {foe: {type: sergeant, at: [10, 11], acted: true}}}
orders: {plans: {us: fight}, standing: {prayer: lost-fight}}
blue: {standing: {prayer: lost-fight}}
dice: [1, 2, 3, 4, 2]
says: ['5 (4 +1 skill) against 3 (2 +1 skill): Us wins']
expect: {prayers: ~}
