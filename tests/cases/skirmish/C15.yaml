# C15: The die then marks the figure as activated.
case: he cannot take the next
options: {pace: activation}
armies:
  red: {us: {type: sergeant, at: [10, 4]}, them: {type: sergeant, at: [14, 4]}}
  blue: {foe: {type: sergeant, at: [33, 35], acted: true}}
set-up: [1]
orders: {plans: {us: hold}}
dice: [1]
then: [{orders: {plans: {us: hold}}}]
refused: C15
