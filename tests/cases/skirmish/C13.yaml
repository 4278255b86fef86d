# C13: Shoot is an action, and more actions give more shots.
case: two actions, two shots
armies:
  red: {us: {type: archer, at: [10, 10]}}
  blue: {foe: {type: sergeant, at: [10, 20], acted: true}}
orders: {plans: {us: shoot foe}}
dice: [3, 1, 1]
says: [misses]
---
case: to stand and shoot is to shoot, and an elite archer is one of the archers
armies:
  red: {us: {type: elite-archer, at: [10, 10]}}
  blue: {foe: {type: sergeant, at: [10, 20], acted: true}}
orders: {plans: {all: charge, archers: stand and shoot}}
dice: [1, 1, 1]
says: [Us shoots Foe]
