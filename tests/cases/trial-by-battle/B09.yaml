# B9: The unit stays still for that round.
case: it does not even go up to the pits
armies:
  red: {us: {type: mounted-knights, at: [10, 8]}}
  blue: {foe: {type: infantry, at: [33, 35]}}
  defences: {pits: {type: pits, at: [10, 14]}}
orders: {units: {us: advance 4}}
dice: [6, 6]
expect: {red: {us: {at: [10, 8]}}}
says: [stands still]
