# CQ31: Only the side that suffered tests, once, all but those already fleeing. A leader's death
# counts.
case: two deaths, one test for the one steady figure
armies:
  red: {us: {type: archer, at: [10, 10]}}
  blue: {lord: {type: priest, at: [10, 20], leader: true, acted: true}, foe: {type: priest, at: [13, 20], acted: true}, runner: {type: archer, at: [30, 30], fleeing: true, acted: true}, last: {type: sergeant, at: [33, 30], acted: true}}
orders: {}
dice: [3, 6, 6, 6, 6, 2, 3]
expect: {blue: {last: {fleeing: ~}}, round: 2}
