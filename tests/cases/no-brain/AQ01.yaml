# AQ1: The chief is one of the 16 melee figures, with no bonus.
case: he fights like any other
position: {first: red, red: {c3: chief}, blue: {h8: chief, c4: 2 melee}}
orders: {}
dice: [4]
expect: {blue: {c4: {melee: 2}}}
---
case: he cannot shoot
position: {first: red, red: {c3: chief}, blue: {h8: chief, c5: 2 melee}}
orders: {attacks: c3 at c5}
refused: A12
