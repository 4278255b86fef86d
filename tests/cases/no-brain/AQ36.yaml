# AQ36: In the default standing orders the new types come just before the chief, in their order.
case: the huscarl dies first, then the slinger
types: {slinger: {}, lancer: {}}
position: {first: blue, red: {c3: {chief: 1, huscarl: 1, slinger: 1, lancer: 1}}, blue: {h8: chief, c4: 2 melee}}
orders: {}
dice: [6, 6]
expect: {red: {c3: {chief: 1, lancer: 1}}}
---
case: standing orders can name a new type
types: {slinger: {}}
position: {first: red, red: {a1: chief, c3: {melee: 2, slinger: 2}}, blue: {h8: chief, c5: 2 projectile}}
orders: {standing: {lose: [slingers], retreat: [slinger]}}
then: [{orders: {}, dice: [6, 5, 6, 1]}]
expect: {red: {c3: {melee: 2}, c1: {slinger: 1}}}
