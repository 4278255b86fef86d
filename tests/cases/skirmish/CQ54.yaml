# CQ54: Each of the dead is found alive on 5+, with a serious wound. The leader keeps command, and
# if he is gone another is chosen as in CQ30.
case: on a 5 the leader returns, and outranks the knight
after:
  case: the leader is dead
  armies:
    red:
      wat: {type: sergeant, at: [10, 10], leader: true, wound: dead}
      tom: {type: sergeant, at: [14, 10]}
      hugh: {type: knight, at: [18, 10]}
    blue: {foe: {type: sergeant, at: [33, 35]}}
carry: {red: 0}
armies:
  red: {us: {type: sergeant, at: [10, 4]}}
  blue: {foe: {type: sergeant, at: [33, 35]}}
set-up: [5]
expect: {red: {wat: {wound: serious, leader: true}, hugh: {leader: ~}}}
---
case: on a 4 he is gone, and the first knight leads
after:
  case: the leader is dead
  armies:
    red:
      wat: {type: sergeant, at: [10, 10], leader: true, wound: dead}
      tom: {type: sergeant, at: [14, 10]}
      hugh: {type: knight, at: [18, 10]}
    blue: {foe: {type: sergeant, at: [33, 35]}}
carry: {red: 0}
armies:
  red: {us: {type: sergeant, at: [10, 4]}}
  blue: {foe: {type: sergeant, at: [33, 35]}}
set-up: [4]
expect: {red: {wat: ~, tom: {leader: ~}, hugh: {leader: true}}}
