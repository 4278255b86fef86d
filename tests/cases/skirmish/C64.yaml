# C64: The two fight only each other until it is decided.
case: he leaves a sergeant, who has a parting blow as the two have not met
armies:
  red: {us: {type: knight, at: [10, 10], duel: foe}}
  blue: {foe: {type: knight, at: [10, 30], duel: us, acted: true}, near: {type: sergeant, at: [10, 9], acted: true}}
orders: {plans: {us: fight near}}
dice: [1, 3, 3]
expect: {red: {us: {at: [10, 20]}}}
---
case: once they have met, he ignores the sergeant
armies:
  red: {us: {type: knight, at: [10, 10], duel: foe, wound: serious}}
  blue: {foe: {type: knight, at: [10, 11], duel: us, acted: true}, near: {type: sergeant, at: [10, 9], acted: true}}
orders: {plans: {us: fight near}}
dice: [1, 3, 2]
says: [Us fights Foe]
---
case: in revision 1 the sergeant may not strike him at all
revision: 1
armies:
  red: {us: {type: knight, at: [10, 10], duel: foe}}
  blue: {foe: {type: knight, at: [10, 30], duel: us, acted: true}, near: {type: sergeant, at: [10, 9], acted: true}}
orders: {plans: {us: fight near}}
dice: [1]
expect: {red: {us: {at: [10, 20]}}}
