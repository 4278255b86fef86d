# A1: The board is a chessboard.
case: the far corner is h8
position: {first: red, red: {h7: chief}, blue: {a8: chief}}
orders: {moves: h7-h8}
expect: {red: {h8: {chief: 1}, h7: ~}}
---
case: there is no ninth file
position: {first: red, red: {h7: chief}, blue: {a8: chief}}
orders: {moves: h7-i7}
refused: A1
