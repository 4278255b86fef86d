# C72: The Peace of God lets a battle end before too many are hurt.
case: offered and accepted
armies:
  red: {us: {type: priest, at: [10, 10]}, old: {type: archer, at: [20, 20], wound: dead}}
  blue: {foe: {type: sergeant, at: [33, 35], acted: true}}
orders: {plans: {us: offer peace}}
blue: {standing: {peace: yes}}
dice: [1]
winner: nobody
