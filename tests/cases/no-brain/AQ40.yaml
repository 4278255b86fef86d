# AQ40: Each die against a figure in cover loses 1, in melee too.
case: a 6 drives back, and a 5 misses
terrain: {e5: cover}
position: {first: red, red: {a1: chief, e4: 2 melee}, blue: {h8: chief, e5: 3 melee}}
orders: {}
dice: [6, 5]
expect: {blue: {e5: {melee: 2}, e7: {melee: 1}}, lost: {blue: 0}}
says: [e4 attacks e5 in cover, ':b mm:::', '::: cover']
---
case: a shot loses 1 too
options: {retreat-on: 4}
terrain: {e5: cover}
position: {first: red, red: {a1: chief, e3: 3 projectile}, blue: {h8: chief, e5: 3 melee}}
orders: {}
dice: [6, 5, 4]
expect: {blue: {e5: {melee: 1}, e7: {melee: 2}}, lost: {blue: 0}}
---
case: it cancels a huscarl's bonus
terrain: {e5: cover}
position: {first: red, red: {a1: chief, e4: 3 huscarls}, blue: {h8: chief, e5: 3 melee}}
orders: {}
dice: [6, 5, 4]
expect: {blue: {e5: {melee: 1}, e7: {melee: 1}}, lost: {blue: 1}}
---
case: an attack out of cover loses nothing
terrain: {e4: cover}
position: {first: red, red: {a1: chief, e3: 2 melee}, blue: {h8: chief, e5: 3 melee}}
orders: {moves: [e3-e4]}
dice: [6, 5]
expect: {blue: {e5: {melee: 1}, e7: {melee: 1}}, lost: {blue: 1}}
