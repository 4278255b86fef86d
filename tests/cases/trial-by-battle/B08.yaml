# B8: Failing this test does not break the unit.
case: a 12 costs nothing
armies:
  red: {us: {type: mounted-knights, at: [10, 10]}}
  blue: {foe: {type: infantry, at: [33, 35]}}
  defences: {pits: {type: pits, at: [10, 14]}}
orders: {units: {us: advance}}
dice: [6, 6]
expect: {red: {us: {stamina: ~}}}
says: ['Units lost: Red 0']
