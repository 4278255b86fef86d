# A13: Projectile figures have range two.
case: at two squares only the projectile figure of a mixed group rolls
position: {first: red, red: {a1: chief, c3: '3 melee, 1 projectile'}, blue: {h8: chief, c5: 2 melee}}
orders: {attacks: c3 at c5}
dice: [6]
expect: {blue: {c5: {melee: 1}}}
---
case: three is too far
position: {first: red, red: {a1: chief, c3: 1 projectile}, blue: {h8: chief, c6: 2 melee}}
orders: {attacks: c3 at c6}
refused: A13
