# B3: An area defence is 6 inches square.
case: a base that keeps 3 inches from its centre line passes at full pace, and one a little nearer does not
armies:
  red: {west: {type: infantry, at: [5, 10]}, east: {type: infantry, at: [14.9, 10]}}
  blue: {foe: {type: infantry, at: [33, 35]}}
  defences: {pits: {type: pits, at: [10, 14]}}
orders: {units: {west: advance, east: advance}}
expect: {red: {west: {at: [5, 16]}, east: {at: [14.9, 13]}}}
