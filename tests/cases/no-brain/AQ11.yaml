# AQ11: A figure attacks one square, a group may split its dice, and fighting is optional.
case: a split; the target nearer its own baseline is rolled first
position: {first: red, red: {a1: chief, c3: 3 melee}, blue: {h8: chief, c4: 3 melee, d3: 3 melee}}
orders: {attacks: [c3 at c4 with 2 melee, c3 at d3 with 1 melee]}
dice: [6, 6, 1]
expect: {blue: {c4: {melee: 1}, d3: {melee: 3}}}
---
case: a figure cannot attack twice
position: {first: red, red: {a1: chief, c3: 3 melee}, blue: {h8: chief, c4: 3 melee, d3: 3 melee}}
orders: {attacks: [c3 at c4, c3 at d3]}
refused: AQ11
---
case: holding
position: {first: red, red: {a1: chief, c3: 3 melee}, blue: {h8: chief, c4: 3 melee}}
orders: {attacks: c3 holds}
expect: {blue: {c4: {melee: 3}}}
---
case: the fallback target, once b4 has emptied the first choice
position: {first: red, red: {a1: chief, b4: 1 melee, c3: 1 melee}, blue: {h8: chief, c4: 1 melee, c2: 1 melee, d3: 3 melee}}
orders: {attacks: c3 at c4 else d3}
dice: [6, 6]
expect: {blue: {c4: ~, d3: {melee: 2}, c2: {melee: 1}}}
says: ['(no enemy on c4)']
---
case: by default, the chief's square first
position: {first: red, red: {a1: chief, c3: 1 projectile}, blue: {c5: 'chief, 2 melee', c4: 1 melee}}
orders: {}
dice: [6]
expect: {blue: {c5: {chief: 1, melee: 1}, c4: {melee: 1}}}
---
case: then one that cannot retreat
position: {first: red, red: {a1: chief, c5: 1 projectile}, blue: {h8: chief, c7: 3 melee, d5: 1 melee}}
orders: {}
dice: [6]
expect: {blue: {c7: {melee: 2}, d5: {melee: 1}}}
---
case: then the nearest
position: {first: red, red: {a1: chief, c3: 1 projectile}, blue: {h8: chief, c4: 3 melee, e3: 1 melee}}
orders: {}
dice: [6]
expect: {blue: {c4: {melee: 2}, e3: {melee: 1}}}
---
case: then the one with fewest figures
position: {first: red, red: {a1: chief, c3: 1 melee}, blue: {h8: chief, b3: 3 melee, d3: 2 melee}}
orders: {}
dice: [6]
expect: {blue: {b3: {melee: 3}, d3: {melee: 1}}}
---
case: then board order
position: {first: red, red: {a1: chief, c3: 1 melee}, blue: {h8: chief, b3: 2 melee, d3: 2 melee}}
orders: {}
dice: [6]
expect: {blue: {b3: {melee: 1}, d3: {melee: 2}}}
---
case: the chief holds, and the others fight
position: {first: red, red: {c3: 'chief, 2 melee'}, blue: {h8: chief, c4: 3 melee}}
orders: {attacks: c3 holds with chief}
dice: [6, 6]
expect: {blue: {c4: {melee: 1}}}
