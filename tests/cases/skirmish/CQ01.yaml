# CQ1: "Activations" in the wound and crossbow rules are actions. A figure activates once a round.
case: a lightly wounded archer has one die, and two shots
armies:
  red: {us: {type: archer, at: [10, 10], wound: light}}
  blue: {foe: {type: sergeant, at: [10, 20], acted: true}}
orders: {}
dice: [6, 1, 1]
expect: {round: 2}
