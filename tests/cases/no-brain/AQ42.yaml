# AQ42: An army keeps its new types by name.
case: slingers keep their range in a scenario that has another new type
after:
  case: two slingers
  types: {slinger: {range: 3}}
  position: {first: red, red: {a1: chief, b1: 2 slingers}, blue: {h8: chief}}
carry: {red: 0}
types: {lancer: {}}
position: {first: red, red: {a1: chief, c3: 2 lancers}, blue: {h8: chief, c6: 2 lancers}}
orders: {attacks: [c3 at c6]}
dice: [6, 1]
expect: {red: {c3: {slinger: 2}}, blue: {c6: {lancer: 1}}}
---
case: the next scenario's values hold
after:
  case: two slingers
  types: {slinger: {range: 3}}
  position: {first: red, red: {a1: chief, b1: 2 slingers}, blue: {h8: chief}}
carry: {red: 0}
types: {lancer: {}, slinger: {range: 2}}
position: {first: red, red: {a1: chief, c3: 2 slingers}, blue: {h8: chief, c6: 2 lancers}}
orders: {attacks: [c3 at c6]}
refused: these figures reach 2 steps
---
case: a lost slinger returns on a 4, and one replaces the chief
after:
  case: a slinger and the chief are killed
  types: {slinger: {range: 3}}
  position: {first: blue, red: {c3: 'chief, 1 slinger', a1: 2 slingers}, blue: {c4: 2 melee, h8: chief}}
  orders: {attacks: [c4 at c3]}
  dice: [6, 6]
  winner: blue
carry: {red: 0}
position: {first: red, red: {a1: chief, b1: 4 melee}, blue: {h8: chief}}
set-up: [3, 4]
expect: {red: {a1: {chief: 1}, b1: {slinger: 2}}}
says: [one slinger figure becomes chief]
---
case: the other side's army gets none of a carried type
after:
  case: two slingers
  types: {slinger: {range: 3}}
  position: {first: red, red: {a1: chief, b1: 2 slingers}, blue: {h8: chief}}
carry: {red: 0}
set-up: [25 highest, 6, 1]
expect: {red: {b1: {chief: 1, slinger: 2}}, blue: {e8: {melee: 4}, g8: {projectile: 4}}}
---
case: a carried type would be the fourth
after:
  case: two slingers
  types: {slinger: {range: 3}}
  position: {first: red, red: {a1: chief, b1: 2 slingers}, blue: {h8: chief}}
carry: {red: 0}
types: {lancer: {}, scout: {}, ogre: {}}
refused: at most 3 added types
