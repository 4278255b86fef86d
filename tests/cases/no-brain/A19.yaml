# A19: If combat empties an adjacent square, the attacker may advance into it.
case: on request
position: {first: red, red: {a1: chief, c3: 2 melee}, blue: {h8: chief, c4: 1 melee}}
orders: {attacks: 'c3 at c4, advance'}
dice: [6, 1]
expect: {red: {c4: {melee: 2}, c3: ~}}
---
case: not unasked
position: {first: red, red: {a1: chief, c3: 2 melee}, blue: {h8: chief, c4: 1 melee}}
orders: {attacks: c3 at c4}
dice: [6, 1]
expect: {red: {c3: {melee: 2}, c4: ~}}
---
case: not while a defender stands
position: {first: red, red: {a1: chief, c3: 2 melee}, blue: {h8: chief, c4: 2 melee}}
orders: {attacks: 'c3 at c4, advance'}
dice: [6, 1]
expect: {red: {c3: {melee: 2}, c4: ~}}
---
case: not into a square that was shot empty from two away
position: {first: red, red: {a1: chief, c3: 1 projectile}, blue: {h8: chief, c5: 1 melee}}
orders: {attacks: 'c3 at c5, advance'}
dice: [6]
expect: {red: {c3: {projectile: 1}, c5: ~}}
