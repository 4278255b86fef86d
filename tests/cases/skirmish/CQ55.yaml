# CQ55: Reinforcements join, in the order listed, until the band numbers 12. A figure with no place
# of the scenario's stands in the usual line.
case: a band of 11 takes the first of two
after:
  case: 11 survive
  armies:
    red:
      vet-1: sergeant
      vet-2: sergeant
      vet-3: sergeant
      vet-4: sergeant
      vet-5: sergeant
      vet-6: sergeant
      vet-7: sergeant
      vet-8: sergeant
      vet-9: sergeant
      vet-10: sergeant
      vet-11: sergeant
    blue: {foe: {type: sergeant, at: [33, 35]}}
carry: {red: 2}
armies:
  red: {ned: {type: archer, at: [4, 12]}, wat: {type: archer, at: [8, 12]}}
  blue: {foe: {type: sergeant, at: [33, 35]}}
expect: {red: {vet-11: {type: sergeant}, ned: {at: [4, 12]}, wat: ~}}
---
case: with the scenario's only place taken, he stands on his own side of the table
after:
  case: one survives
  armies:
    red:
      vet: {type: sergeant, at: [10, 25]}
    blue: {foe: {type: sergeant, at: [33, 35]}}
carry: {red: 1}
armies:
  red: {us: {type: sergeant, at: [10, 20]}}
  blue: {foe: {type: sergeant, at: [33, 35]}}
expect: {red: {us: {at: [10, 20]}, vet: {at: [0 to 36, 0 to 18]}}}
