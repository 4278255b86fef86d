# CQ45: Once duellists have met, nobody else may attack them. The duel ends on death, a serious
# wound or flight.
case: an archer may shoot a duellist who has yet to meet his opponent
armies:
  red: {us: {type: archer, at: [10, 10]}, champion: {type: knight, at: [30, 4], duel: foe, acted: true}}
  blue: {foe: {type: knight, at: [10, 20], duel: champion, acted: true}}
orders: {plans: {us: shoot foe}}
dice: [1, 1]
says: [Us shoots Foe]
---
case: but not one who is within reach of him
armies:
  red: {us: {type: archer, at: [10, 10]}, champion: {type: knight, at: [12, 20], duel: foe, acted: true}}
  blue: {foe: {type: knight, at: [10, 20], duel: champion, acted: true}}
orders: {plans: {us: shoot foe}}
dice: [1]
expect: {round: 2}
---
case: in revision 1 the challenge protects him at once
revision: 1
armies:
  red: {us: {type: archer, at: [10, 10]}, champion: {type: knight, at: [30, 4], duel: foe, acted: true}}
  blue: {foe: {type: knight, at: [10, 20], duel: champion, acted: true}}
orders: {plans: {us: shoot foe}}
dice: [1]
expect: {round: 2}
---
case: a serious wound
armies:
  red: {us: {type: knight, at: [10, 10], duel: foe, wound: serious}}
  blue: {lord: {type: priest, at: [30, 30], leader: true, acted: true}, foe: {type: knight, at: [10, 11], duel: us, acted: true}}
orders: {}
dice: [1, 6, 2, 1, 3]
expect: {red: {us: {duel: ~}}, blue: {foe: {duel: ~, wound: serious}}}
