# C20: An average soldier is +1.
case: a sergeant
armies:
  red: {us: {type: sergeant, at: [10, 10]}}
  blue: {foe: {type: priest, at: [10, 11], acted: true}}
orders: {plans: {us: fight}}
dice: [1, 2, 3]
says: ['3 (2 +1 skill) against 3: a tie']
