# A31: Option: cavalry move two squares.
case: two
position: {first: red, red: {a1: chief, c2: 4 cavalry}, blue: {h8: chief}}
orders: {moves: c2-c4}
expect: {red: {c4: {cavalry: 4}, c2: ~}}
---
case: not three
position: {first: red, red: {a1: chief, c2: 4 cavalry}, blue: {h8: chief}}
orders: {moves: c2-c5}
refused: A31
