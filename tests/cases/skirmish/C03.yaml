# C3: Light and serious wounds are marked.
case: in the roster
armies:
  red: {us: {type: archer, at: [10, 10], wound: light}}
  blue: {foe: {type: archer, at: [10, 30], wound: serious}}
says: [light wound, serious wound]
