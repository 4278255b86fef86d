# BQ25: Cavalry test before each move into or on through a defence, until their front edge is out.
# Failure loses no ground. Riding along a defence or away from it takes no test.
case: a failure halfway
armies:
  red: {us: {type: mounted-knights, at: [10, 14.5], entered: south}}
  blue: {foe: {type: infantry, at: [33, 35]}}
  defences: {pits: {type: pits, at: [10, 14]}}
orders: {units: {us: advance}}
dice: [6, 6]
expect: {red: {us: {at: [10, 14.5]}}}
---
case: starting 4 inches short, it takes three tests
armies:
  red: {us: {type: mounted-knights, at: [10, 6]}}
  blue: {foe: {type: infantry, at: [33, 35]}}
  defences: {pits: {type: pits, at: [10, 14]}}
orders: {units: {us: advance 4.5}}
dice: [1, 1]
then:
  - {orders: {}}
  - {orders: {units: {us: advance}}, dice: [1, 1]}
  - {orders: {}}
  - {orders: {units: {us: advance}}, dice: [1, 1]}
expect: {red: {us: {at: [10, 19.5]}}}
---
case: with the front out there is no test, though the move is halved
armies:
  red: {us: {type: mounted-knights, at: [10, 16.5], entered: south}}
  blue: {foe: {type: infantry, at: [33, 35]}}
  defences: {pits: {type: pits, at: [10, 14]}}
orders: {units: {us: advance}}
expect: {red: {us: {at: [10, 21], entered: ~}}}
---
case: along the edge, though the base clips it on turning
armies:
  red: {us: {type: mounted-knights, at: [10, 17.5]}}
  blue: {foe: {type: infantry, at: [30, 33]}}
  defences: {pits: {type: pits, side: blue, at: [10, 22]}}
orders: {units: {us: move east 4}}
expect: {red: {us: {at: [14, 17.5]}}}
---
case: revision 1 tests for that
revision: 1
armies:
  red: {us: {type: mounted-knights, at: [10, 17.5]}}
  blue: {foe: {type: infantry, at: [30, 33]}}
  defences: {pits: {type: pits, side: blue, at: [10, 22]}}
orders: {units: {us: move east 4}}
dice: [6, 6]
expect: {red: {us: {at: [10, 17.5]}}}
---
case: away from stakes that it touches
armies:
  red: {us: {type: mounted-knights, at: [25, 18]}}
  blue: {foe: {type: infantry, at: [30, 33]}}
  defences: {stakes: {type: stakes, side: blue, at: [25, 19]}}
orders: {units: {us: go to 27 16}}
expect: {red: {us: {at: [27, 16]}}}
---
case: astride stakes, it rides along them
armies:
  red: {us: {type: mounted-knights, at: [18, 23]}}
  blue: {foe: {type: infantry, at: [30, 34]}}
  defences: {stakes: {type: stakes, side: blue, at: [18, 23]}}
orders: {units: {us: move east 2}}
expect: {red: {us: {at: [20, 23]}}}
