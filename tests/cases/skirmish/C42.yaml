# C42: The test is passed on two dice at or under Bravery.
case: 7 passes for a sergeant, and 8 fails
armies:
  red: {us: {type: archer, at: [10, 10]}}
  blue: {foe: {type: priest, at: [10, 20], acted: true, leader: true}, a: {type: sergeant, at: [30, 30], acted: true}, b: {type: sergeant, at: [33, 30], acted: true}}
orders: {plans: {us: shoot foe}}
dice: [1, 6, 1, 1, 1, 3, 4, 4, 4]
expect: {blue: {a: {fleeing: ~}, b: {fleeing: true}}}
