# A3: One figure is the chief, clearly marked.
case: the board marks each chief
position: {first: red, red: {a1: 'chief, 1 melee'}, blue: {h8: chief}}
says: ['R *M', 'b *', '* chief']
---
case: an army cannot have two
position: {first: red, red: {a1: chief, b1: chief}, blue: {h8: chief}}
refused: A3
---
case: nor none
position: {first: red, red: {a1: 1 melee}, blue: {h8: chief}}
refused: A3
