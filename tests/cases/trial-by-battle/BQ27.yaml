# BQ27: Moving away is moving back toward the edge that the unit came in by.
case: the edge is recorded
armies:
  red: {us: {type: mounted-knights, at: [5, 14], facing: east}}
  blue: {foe: {type: infantry, at: [33, 35]}}
  defences: {pits: {type: pits, at: [10, 14]}}
orders: {units: {us: advance 4}}
dice: [1, 1]
expect: {red: {us: {entered: west}}}
---
case: sideways is not away
armies:
  red: {us: {type: mounted-knights, at: [10, 14], entered: south}}
  blue: {foe: {type: infantry, at: [33, 35]}}
  defences: {pits: {type: pits, at: [10, 14]}}
orders: {units: {us: move east 4}}
dice: [6, 6]
expect: {red: {us: {at: [10, 14]}}}
---
case: nor is backing on through
armies:
  red: {us: {type: mounted-knights, at: [10, 14], entered: south, facing: south}}
  blue: {foe: {type: infantry, at: [33, 35]}}
  defences: {pits: {type: pits, at: [10, 14]}}
orders: {units: {us: retire 4}}
dice: [6, 6]
expect: {red: {us: {at: [10, 14]}}}
---
case: at the seam of two pits, it is still the edge that it crossed
armies:
  red: {us: {type: mounted-knights, at: [17.5, 14]}}
  blue: {foe: {type: infantry, at: [33, 35]}}
  defences: {left: {type: pits, at: [13, 18]}, right: {type: pits, at: [19, 18]}}
orders: {units: {us: advance}}
dice: [1, 1]
expect: {red: {us: {entered: south}}}
---
case: backing out of one pit does not excuse the next
armies:
  red: {us: {type: mounted-knights, at: [13, 15.9], entered: north}}
  blue: {foe: {type: infantry, at: [33, 35]}}
  defences: {near: {type: pits, at: [13, 12]}, far: {type: pits, at: [13, 20]}}
orders: {units: {us: advance}}
dice: [1, 1]
expect: {red: {us: {entered: south}}}
