# A18: Any figure able to fight may, whether or not it moved.
case: five squares fight, though only one moved
position:
  first: red
  red: {a3: chief, b4: 1 melee, c4: 1 melee, d4: 1 melee, e4: 1 melee}
  blue: {h8: chief, a5: 2 melee, b5: 2 melee, c5: 2 melee, d5: 2 melee, e5: 2 melee}
orders: {moves: a3-a4}
dice: [6, 6, 6, 6, 6]
expect: {lost: {blue: 5}, blue: {a5: {melee: 1}, e5: {melee: 1}}}
