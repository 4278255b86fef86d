# AQ23: After the last round, fewer losses win.
case: round 100 by default
position: {first: red, next: blue, round: 100, lost: {red: 3, blue: 2}, red: {a1: chief}, blue: {h8: chief}}
orders: {}
winner: blue
---
case: round 99 is not the last
position: {first: red, next: blue, round: 99, lost: {red: 3, blue: 2}, red: {a1: chief}, blue: {h8: chief}}
orders: {}
dice: [2, 1]
expect: {round: 100}
---
case: equal losses draw
options: {round-limit: 1}
position: {first: red, next: blue, red: {a1: chief}, blue: {h8: chief}}
orders: {}
winner: nobody
