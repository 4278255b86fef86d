# A30: Option: hexes.
case: d4 touches e5, so a figure can step there, and fight f5 from it
options: {hexes: true}
position: {first: red, red: {d4: chief}, blue: {h8: chief, f5: 2 melee}}
orders: {moves: d4-e5}
dice: [6]
expect: {red: {e5: {chief: 1}}, blue: {f5: {melee: 1}}}
