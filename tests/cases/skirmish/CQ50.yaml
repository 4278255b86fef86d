# CQ50: The Peace of God can be offered once anyone has died, and holds if the enemy accepts.
case: not before
armies:
  red: {us: {type: priest, at: [10, 10]}}
  blue: {foe: {type: sergeant, at: [33, 35], acted: true}}
orders: {plans: {us: offer peace}}
blue: {standing: {peace: yes}}
dice: [1]
expect: {round: 2}
---
case: by default it is refused
armies:
  red: {us: {type: priest, at: [10, 10]}, old: {type: archer, at: [20, 20], wound: dead}}
  blue: {foe: {type: sergeant, at: [33, 35], acted: true}}
orders: {plans: {us: offer peace}}
dice: [1]
says: [Blue refuses]
---
case: a side that is behind may accept
armies:
  red: {us: {type: priest, at: [10, 10]}}
  blue: {foe: {type: sergeant, at: [33, 35], acted: true}, old: {type: archer, at: [20, 20], wound: dead}}
orders: {plans: {us: offer peace}}
blue: {standing: {peace: if-behind}}
dice: [1]
winner: nobody
---
case: it is no escape from defeat
armies:
  red: {us: {type: priest, at: [10, 10]}, old: {type: archer, at: [20, 20], wound: dead}}
  blue: {foe: {type: archer, at: [10, 20]}}
orders: {plans: {us: offer peace}}
blue: {standing: {peace: yes}}
dice: [1, 1, 1, 6, 6]
winner: blue
