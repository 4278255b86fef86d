# A11: No diagonal moves.
case: d4 to e5
position: {first: red, red: {d4: chief}, blue: {h8: chief}}
orders: {moves: d4-e5}
refused: A11
