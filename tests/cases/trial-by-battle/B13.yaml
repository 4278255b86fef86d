# B13: Mounted Knights need two passes to cross pits.
case: two tests take them over, and a third move needs none
armies:
  red: {us: {type: mounted-knights, at: [10, 10]}}
  blue: {foe: {type: infantry, at: [33, 35]}}
  defences: {pits: {type: pits, at: [10, 14]}}
orders: {units: {us: advance}}
dice: [1, 1]
then:
  - {orders: {}}
  - {orders: {units: {us: advance}}, dice: [1, 1]}
  - {orders: {}}
  - {orders: {units: {us: advance}}}
expect: {red: {us: {at: [10, 28]}}}
