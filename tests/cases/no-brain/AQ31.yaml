# AQ31: An army is dealt as usual, with figures past 24 on the ranks in front. In a fixed position,
# figures take the places of their kind, then those left over, then the middle of the baseline.
case: the 25th and 26th figures stand on the second rank
after:
  case: 26 survive
  position:
    first: red
    red: {a1: {chief: 1, melee: 1}, b1: 4 melee, c1: 4 melee, d1: 4 melee, e1: 4 melee, f1: 4 melee, g1: 4 melee}
    blue: {h8: chief}
carry: {red: 0}
set-up: [48 highest, 6, 1]
expect: {red: {b1: {chief: 1, melee: 3}, g1: {melee: 4}, b2: {melee: 2}, c2: ~}}
---
case: a place of its own kind comes before an earlier one
after:
  case: a projectile figure survives
  position: {first: red, red: {a1: {chief: 1, projectile: 1}}, blue: {h8: chief}}
carry: {red: 0}
position: {first: red, red: {a2: chief, c3: 1 melee, d3: 1 projectile}, blue: {h8: chief}}
expect: {red: {a2: {chief: 1}, c3: ~, d3: {projectile: 1}}}
---
case: then the places left over, and then the middle of the baseline
after:
  case: ten melee figures survive
  position: {first: red, red: {a1: {chief: 1, melee: 2}, b1: 4 melee, c1: 4 melee}, blue: {h8: chief}}
carry: {red: 0}
position: {first: red, red: {a2: chief, c3: 1 melee, d3: 1 projectile}, blue: {h8: chief}}
expect: {red: {c3: {melee: 1}, d3: {melee: 1}, d1: {melee: 4}, e1: {melee: 4}, c1: ~, f1: ~}}
