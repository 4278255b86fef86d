# CQ12: "Fighting Skill" is Melee Skill.
case: an archer's Shoot Skill does not count
armies:
  red: {us: {type: archer, at: [10, 10]}}
  blue: {foe: {type: priest, at: [10, 11], acted: true}}
orders: {plans: {us: fight}}
dice: [1, 3, 3]
says: ['3 against 3']
