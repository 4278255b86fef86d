# AQ32: `types` changes a built-in type or adds one, under a name that orders can tell apart.
case: a new type is like melee, but for the keys given
types: {slinger: {range: 3}}
position: {first: red, red: {a1: chief, c3: {slinger: 2}}, blue: {h8: chief, c6: 3 melee}}
orders: {attacks: [c3 at c6]}
dice: [6, 5]
expect: {blue: {c6: {melee: 1}, c8: {melee: 1}}}
says: [R SS, S slinger]
---
case: like cavalry, and like a type above it
types: {scout: {like: cavalry}, horse-archer: {like: scout, range: 2}}
position: {first: red, red: {a1: chief, c2: 1 horse-archer}, blue: {h8: chief, c6: 2 melee}}
orders: {moves: [c2-c4]}
dice: [6]
expect: {red: {c4: {horse-archer: 1}}, blue: {c6: {melee: 1}}}
---
case: a change to melee figures leaves the chief as he was
types: {melee: {dice: 2}}
position: {first: red, red: {c3: 'chief, 1 melee'}, blue: {h8: chief, c4: 4 melee}}
orders: {}
dice: [6, 6, 6]
expect: {blue: {c4: {melee: 1}}}
---
case: orders name it in the plural, by its symbol and by a key
types: {spearman: {}}
position: {first: red, red: {a1: chief, c3: 4 spearmen}, blue: {h8: chief}}
orders: {moves: [2 spearmen forward, c3-b3 with S, {from: c3, to: d3, spearman: 1}]}
expect: {red: {c4: {spearman: 2}, b3: {spearman: 1}, d3: {spearman: 1}, c3: ~}}
---
case: the last word of a name does not select it
types: {horse-archer: {}}
position: {first: red, red: {a1: chief, c3: 1 horse-archer, e3: 1 projectile}, blue: {h8: chief}}
orders: {moves: [archers forward]}
expect: {red: {c3: {horse-archer: 1}, e4: {projectile: 1}}}
---
case: a keyword is not read as the symbols E, L and S
types: {elephant: {}, lancer: {}, slinger: {}}
position: {first: red, red: {a1: chief, c3: {elephant: 2, lancer: 1, slinger: 1}}, blue: {h8: chief}}
orders: {moves: [c3-c4 with else]}
refused: expected a kind of figure
---
case: a name that is a keyword
types: {forward: {}}
refused: '`forward` is a keyword'
---
case: a name that is a square
types: {c4: {}}
refused: could be read as a square
---
case: a name that is an alias
types: {archers: {range: 3}}
refused: already means `projectile`
---
case: a name that is a run of symbols
types: {mmp: {}}
refused: could be read as the board's symbols
---
case: a fourth new type
types: {slinger: {}, lancer: {}, scout: {}, ogre: {}}
refused: 'type `ogre`: a battle can have at most 3 added types'
---
case: like a type that is listed later
types: {lancer: {like: scout}, scout: {}}
refused: '`like` is `scout`'
---
case: a value out of range
types: {slinger: {range: 8}}
refused: 'type `slinger`: `range` is `8`, but must be 1 to 7'
