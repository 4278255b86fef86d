# B5: Cavalry must pass a courage test to cross a defence.
case: knights test for stakes, and foot do not
armies:
  red: {us: {type: mounted-knights, at: [10, 10]}, foot: {type: infantry, at: [20, 10]}}
  blue: {foe: {type: infantry, at: [33, 35]}}
  defences: {stakes: {type: stakes, at: [10, 13]}, more: {type: stakes, at: [20, 13]}}
orders: {units: {foot: advance, us: advance 4}}
dice: [1, 1]
expect: {red: {us: {at: [10, 14]}, foot: {at: [20, 13]}}}
