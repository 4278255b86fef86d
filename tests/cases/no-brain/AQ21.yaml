# AQ21: Some or all of one adjacent group advance at once, once a turn, and give up dice not yet
# rolled.
case: only the melee figures
position: {first: red, red: {a1: chief, c3: '1 melee, 1 projectile'}, blue: {h8: chief, c4: 1 melee}}
orders: {attacks: 'c3 at c4, advance melee'}
dice: [5, 1]
expect: {red: {c4: {melee: 1}, c3: {projectile: 1}}}
---
case: c3 steps into the square that a4 shot empty, and rolls at neither d3 nor d4
position: {first: red, red: {a1: chief, a4: 1 projectile, c3: 4 melee}, blue: {h8: chief, c4: 1 melee, d3: 1 melee, d4: 1 melee}}
orders: {attacks: c3 advances}
dice: [6]
expect: {red: {c4: {melee: 4}}, blue: {d4: {melee: 1}}}
says: [giving up their dice]
---
case: there are no chains
position: {first: red, red: {a1: chief, c3: 1 melee, e4: 1 melee}, blue: {h8: chief, c4: 1 melee, d4: 1 melee}}
orders: {attacks: c3 advances}
dice: [6, 6]
expect: {red: {c4: {melee: 1}, d4: ~, e4: {melee: 1}}}
---
case: an advance cuts off a later retreat
position: {first: red, red: {a1: chief, b5: 1 melee, d4: 1 melee}, blue: {h8: chief, c5: 1 melee, c4: 1 melee}}
orders: {attacks: 'b5 at c5, advance'}
dice: [6, 5]
expect: {red: {c5: {melee: 1}}, lost: {blue: 2}}
---
case: only into the square named
position: {first: red, red: {a1: chief, c3: 1 melee}, blue: {h8: chief, c4: 1 melee}}
orders: {attacks: 'c3 at c4, advance if-into d3'}
dice: [6]
expect: {red: {c3: {melee: 1}}}
---
case: never diagonally
position: {first: red, red: {a1: chief, c3: 1 projectile}, blue: {h8: chief, d4: 1 melee}}
orders: {attacks: c3 advances into d4}
refused: AQ21
---
case: an advance follows up its own line, with that line's figures
position: {first: red, red: {c3: 'chief, 3 melee'}, blue: {h8: chief, c4: 1 melee, d3: 1 melee}}
orders: {attacks: ['c3 at d3 with 2 melee, advance', 'c3 at c4 with chief, 1 melee']}
dice: [6, 1, 6, 1]
expect: {red: {d3: {melee: 2}, c3: {chief: 1, melee: 1}, c4: ~}}
---
case: and not a target that the square fell back on by itself
position: {first: red, red: {a4: 1 projectile, c3: chief}, blue: {h8: chief, c4: 1 melee, d3: 1 melee}}
orders: {attacks: 'c3 at c4 else b3, advance into b3'}
dice: [6, 6]
expect: {red: {c3: {chief: 1}, d3: ~}}
---
case: figures named before the verb are the ones that advance
position: {first: red, red: {c3: 'chief, 1 melee'}, blue: {h8: chief, c4: 1 melee}}
orders: {attacks: c3 melee advances}
dice: [6, 1]
expect: {red: {c3: {chief: 1}, c4: {melee: 1}}}
---
case: unless they could be the attackers
position: {first: red, red: {c3: 'chief, 1 melee'}, blue: {h8: chief, c4: 1 melee}}
orders: {attacks: 'c3 at c4, melee advance'}
refused: could belong to the attack
