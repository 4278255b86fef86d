# AQ4: A square's worth is one source square. A figure moves once a turn. Passing is allowed.
case: a pass
position: {first: red, red: {a1: chief}, blue: {h8: chief}}
orders: {}
expect: {next: blue, red: {a1: {chief: 1}}}
---
case: a figure cannot move on from where it arrived
position: {first: red, red: {a1: chief}, blue: {h8: chief}}
orders: {moves: [a1-a2, a2-a3]}
refused: holds no Red figures
---
case: nor go two ways
position: {first: red, red: {a1: chief}, blue: {h8: chief}}
orders: {moves: [a1-a2, a1-b1]}
refused: AQ4
