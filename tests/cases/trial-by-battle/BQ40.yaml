# BQ40: A unit keeps its name, stamina and lack of pavises. A lost one returns on 4+ with half its
# full stamina, rounded up. A General alone is no army.
case: a survivor
after:
  case: it is weakened
  armies:
    red:
      vet: {type: arbalesters, at: [10, 10], stamina: 2, pavises: false}
    blue: {foe: {type: infantry, at: [33, 35]}}
carry: {red: 0}
armies:
  red: {us: {type: infantry, at: [10, 4]}}
  blue: {foe: {type: infantry, at: [33, 35]}}
expect: {red: {vet: {type: arbalesters, stamina: 2, pavises: false}, us: ~}}
---
case: a gun of stamina 3 returns with 2 on a 4, and a 3 fails
after:
  case: two of four are lost
  armies:
    red:
      us: {type: infantry, at: [10, 4]}
      rear: {type: infantry, at: [16, 4]}
      gun: {type: artillery, at: [22, 4], stamina: 0}
      spears: {type: infantry, at: [28, 4], stamina: 0}
    blue: {foe: {type: infantry, at: [33, 35]}}
carry: {red: 0}
armies:
  red: {us: {type: infantry, at: [10, 4]}}
  blue: {foe: {type: infantry, at: [33, 35]}}
set-up: [4, 3]
expect: {red: {gun: {type: artillery, stamina: 2}, spears: ~}}
---
case: a General alone
armies:
  red: {us: {type: infantry, at: [10, 4], stamina: 0}, general: {at: [20, 2]}}
  blue: {foe: {type: infantry, at: [33, 35]}}
winner: blue
no-army: red
