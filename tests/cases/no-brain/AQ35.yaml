# AQ35: Each type has its range, its dice and its numbers to kill and to drive back.
case: a range of 3 is not four steps
types: {slinger: {range: 3}}
position: {first: red, red: {a1: chief, c3: 1 slinger}, blue: {h8: chief, e5: 1 melee}}
orders: {attacks: [c3 at e5]}
refused: AQ35
---
case: at three steps only the slinger rolls
types: {slinger: {range: 3}}
position: {first: red, red: {a1: chief, c3: {melee: 1, projectile: 2, slinger: 1}}, blue: {h8: chief, d5: 2 melee}}
orders: {}
dice: [6]
expect: {blue: {d5: {melee: 1}}}
---
case: unordered, it picks two steps before three, though three has fewer figures
types: {slinger: {range: 3}}
position: {first: red, red: {a1: chief, c3: 1 slinger}, blue: {h8: chief, c5: 2 melee, f3: 1 melee}}
orders: {}
dice: [6]
expect: {blue: {c5: {melee: 1}, f3: {melee: 1}}}
---
case: the melee figure rolls first, then the ogre's three dice, and the huscarl last
types: {ogre: {dice: 3, kill: 3, retreat: none}}
position: {first: red, red: {a1: chief, c3: {huscarl: 1, melee: 1, ogre: 1}}, blue: {h8: chief, c4: 4 melee}}
orders: {}
dice: [3, 3, 2, 4, 4]
expect: {blue: {c4: {melee: 1}, c6: {melee: 1}}, lost: {blue: 2}}
says: ['3, ogre 3 2 4, 4+1']
---
case: with kill 4, a 3 drives back and a 2 misses
types: {berserker: {dice: 3, kill: 4}}
position: {first: red, red: {a1: chief, c3: 1 berserker}, blue: {h8: chief, c4: 4 melee}}
orders: {}
dice: [4, 3, 2]
expect: {blue: {c4: {melee: 2}, c6: {melee: 1}}}
---
case: under retreat-on 4 the gap is two, but a 1 still misses
options: {retreat-on: 4}
types: {berserker: {dice: 3, kill: 3}}
position: {first: red, red: {a1: chief, c3: 1 berserker}, blue: {h8: chief, c4: 4 melee}}
orders: {}
dice: [3, 2, 1]
expect: {blue: {c4: {melee: 2}, c6: {melee: 1}}}
---
case: with kill none, a 5 and a 6 both drive back
types: {skirmisher: {dice: 3, kill: none}}
position: {first: red, red: {a1: chief, c3: 1 skirmisher}, blue: {h8: chief, c4: 4 melee}}
orders: {}
dice: [6, 5, 4]
expect: {blue: {c4: {melee: 2}, c6: {melee: 2}}, lost: {blue: 0}}
---
case: it still kills a figure that cannot retreat
types: {skirmisher: {kill: none}}
position: {first: red, red: {a1: chief, c3: 1 skirmisher}, blue: {h8: chief, c4: 2 melee, c6: 4 melee}}
orders: {}
dice: [6]
expect: {blue: {c4: {melee: 1}}, lost: {blue: 1}}
---
case: retreat must be below kill
types: {ogre: {kill: 5, retreat: 5}}
refused: AQ35
