# B4: Mounted Knights need at least two rounds to cross an area.
case: after one, their front is 4.5 inches in
armies:
  red: {us: {type: mounted-knights, at: [10, 10]}}
  blue: {foe: {type: infantry, at: [33, 35]}}
  defences: {pits: {type: pits, at: [10, 14]}}
orders: {units: {us: advance}}
dice: [1, 1]
expect: {red: {us: {at: [10, 14.5]}}}
