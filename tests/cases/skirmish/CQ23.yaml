# CQ23: Each type's armour.
case: a knight's legs, 4+
armies:
  red: {us: {type: archer, at: [10, 10]}}
  blue: {lord: {type: knight, at: [33, 35], acted: true}, foe: {type: knight, at: [10, 20], acted: true}}
orders: {}
dice: [3, 3, 6, 4, 3, 6, 3, 1]
expect: {blue: {foe: {wound: light}}}
---
case: a man-at-arms's arms, 5+
armies:
  red: {us: {type: archer, at: [10, 10]}}
  blue: {lord: {type: knight, at: [33, 35], acted: true}, foe: {type: man-at-arms, at: [10, 20], acted: true}}
orders: {}
dice: [3, 3, 2, 5, 3, 2, 4, 1]
expect: {blue: {foe: {wound: light}}}
---
case: a man-at-arms's body, 4+
armies:
  red: {us: {type: archer, at: [10, 10]}}
  blue: {lord: {type: knight, at: [33, 35], acted: true}, foe: {type: man-at-arms, at: [10, 20], acted: true}}
orders: {}
dice: [3, 3, 4, 4, 3, 4, 3, 1]
expect: {blue: {foe: {wound: light}}}
---
case: a sergeant's head, 5+
armies:
  red: {us: {type: archer, at: [10, 10]}}
  blue: {lord: {type: knight, at: [33, 35], acted: true}, foe: {type: sergeant, at: [10, 20], acted: true}}
orders: {}
dice: [3, 3, 1, 5, 3, 1, 4, 1]
expect: {blue: {foe: {wound: light}}}
---
case: a sergeant's arms, none
armies:
  red: {us: {type: archer, at: [10, 10]}}
  blue: {lord: {type: knight, at: [33, 35], acted: true}, foe: {type: sergeant, at: [10, 20], acted: true}}
orders: {}
dice: [1, 3, 2, 1]
expect: {blue: {foe: {wound: light}}}
---
case: a crossbowman's body, 5+
armies:
  red: {us: {type: archer, at: [10, 10]}}
  blue: {lord: {type: knight, at: [33, 35], acted: true}, foe: {type: crossbowman, at: [10, 20], acted: true}}
orders: {}
dice: [3, 3, 4, 5, 3, 4, 4, 1]
expect: {blue: {foe: {wound: light}}}
---
case: an archer's head, none
armies:
  red: {us: {type: archer, at: [10, 10]}}
  blue: {lord: {type: knight, at: [33, 35], acted: true}, foe: {type: archer, at: [10, 20], acted: true}}
orders: {}
dice: [1, 3, 1, 1]
expect: {blue: {foe: {wound: light}}}
---
case: an archer's body, 5+
armies:
  red: {us: {type: archer, at: [10, 10]}}
  blue: {lord: {type: knight, at: [33, 35], acted: true}, foe: {type: archer, at: [10, 20], acted: true}}
orders: {}
dice: [3, 3, 4, 5, 3, 4, 4, 1]
expect: {blue: {foe: {wound: light}}}
---
case: a priest's body, none
armies:
  red: {us: {type: archer, at: [10, 10]}}
  blue: {lord: {type: knight, at: [33, 35], acted: true}, foe: {type: priest, at: [10, 20], acted: true}}
orders: {}
dice: [1, 3, 4, 1]
expect: {blue: {foe: {wound: light}}}
---
case: under the option a knight has none
options: {armour: false}
armies:
  red: {us: {type: archer, at: [10, 10]}}
  blue: {lord: {type: knight, at: [33, 35], acted: true}, foe: {type: knight, at: [10, 20], acted: true}}
orders: {}
dice: [1, 3, 4, 1]
expect: {blue: {foe: {wound: light}}}
