# B12: Such a move is still halved.
case: 5 inches is too far
armies:
  red: {us: {type: mounted-knights, at: [10, 14.5], entered: south}}
  blue: {foe: {type: infantry, at: [33, 35]}}
  defences: {pits: {type: pits, at: [10, 14]}}
orders: {units: {us: move south 5}}
refused: move 4.5
