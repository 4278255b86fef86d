# CQ4: The die of a figure that is lost before it acts leaves the bag.
case: Blue draws nothing
armies:
  red: {us: {type: archer, at: [10, 10]}}
  blue: {lord: {type: knight, at: [33, 35], acted: true}, foe: {type: priest, at: [10, 20]}}
orders: {plans: {us: shoot foe}}
dice: [1, 1, 6, 6, 1, 1]
expect: {round: 2}
