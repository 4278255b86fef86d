# AQ12: The owner picks the figure hit, by standing order or, as an option, a die does.
case: by default melee figures die first, projectile figures retreat first, and the chief is last
position: {first: red, red: {a1: chief, c3: 2 melee}, blue: {c4: 'chief, 2 melee, 1 projectile'}}
orders: {}
dice: [6, 5]
expect: {blue: {c4: {chief: 1, melee: 1}, c6: {projectile: 1}}}
---
case: standing orders answer in the enemy's turn
position: {first: blue, red: {a1: chief, c3: 2 melee}, blue: {c4: 'chief, 1 melee, 2 projectile'}}
orders: {attacks: c4 holds, standing: {lose: [projectile], retreat: [melee]}}
then:
  - {orders: {}, dice: [6, 5, 6, 1]}
expect: {blue: {c4: {chief: 1, projectile: 1}, c6: {melee: 1}}}
---
case: the chief first, if it is safe
position: {first: blue, red: {a1: chief, c3: 1 melee}, blue: {c4: 'chief, 1 melee'}}
orders: {attacks: c4 holds, standing: {chief-first-if-safe: true}}
then:
  - {orders: {}, dice: [5, 6, 1]}
expect: {blue: {c4: {melee: 1}, c6: {chief: 1}}}
---
case: a fatal retreat follows the list for deaths
position: {first: blue, red: {a1: chief, c6: 1 melee}, blue: {c7: 'chief, 1 melee, 1 projectile'}}
orders: {attacks: c7 holds, standing: {chief-first-if-safe: true}}
then:
  - {orders: {}, dice: [5, 6, 1]}
expect: {blue: {c7: {chief: 1, projectile: 1}}, lost: {blue: 1}}
---
case: at random, a 1 on the d3 picks the first figure, the chief
options: {casualties: random}
position: {first: red, red: {a1: chief, c3: 1 melee}, blue: {c4: 'chief, 2 melee'}}
orders: {}
dice: [6, 1]
winner: red
---
case: a chief listed last outlives the kinds that the list leaves out
position: {first: blue, red: {a1: chief, c3: 1 melee}, blue: {c4: 'chief, 1 melee'}}
orders: {attacks: c4 holds, standing: {lose: [projectile, chief]}}
then:
  - {orders: {}, dice: [6, 6, 1]}
expect: {blue: {c4: {chief: 1}}}
