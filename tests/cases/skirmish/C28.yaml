# C28: The location is 1 head, 2 or 3 arms, 4 or 5 body, 6 legs.
case: a 1 is the head
armies:
  red: {us: {type: archer, at: [10, 10]}}
  blue: {lord: {type: knight, at: [33, 35], acted: true}, foe: {type: priest, at: [10, 20], acted: true}}
orders: {}
dice: [1, 3, 1, 1]
says: [in the head]
---
case: a 2 is the arms
armies:
  red: {us: {type: archer, at: [10, 10]}}
  blue: {lord: {type: knight, at: [33, 35], acted: true}, foe: {type: priest, at: [10, 20], acted: true}}
orders: {}
dice: [1, 3, 2, 1]
says: [in the arms]
---
case: a 3 is the arms
armies:
  red: {us: {type: archer, at: [10, 10]}}
  blue: {lord: {type: knight, at: [33, 35], acted: true}, foe: {type: priest, at: [10, 20], acted: true}}
orders: {}
dice: [1, 3, 3, 1]
says: [in the arms]
---
case: a 4 is the body
armies:
  red: {us: {type: archer, at: [10, 10]}}
  blue: {lord: {type: knight, at: [33, 35], acted: true}, foe: {type: priest, at: [10, 20], acted: true}}
orders: {}
dice: [1, 3, 4, 1]
says: [in the body]
---
case: a 5 is the body
armies:
  red: {us: {type: archer, at: [10, 10]}}
  blue: {lord: {type: knight, at: [33, 35], acted: true}, foe: {type: priest, at: [10, 20], acted: true}}
orders: {}
dice: [1, 3, 5, 1]
says: [in the body]
---
case: a 6 is the legs
armies:
  red: {us: {type: archer, at: [10, 10]}}
  blue: {lord: {type: knight, at: [33, 35], acted: true}, foe: {type: priest, at: [10, 20], acted: true}}
orders: {}
dice: [1, 3, 6, 1]
says: [in the legs]
