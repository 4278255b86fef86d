turn: 3
side: blue
moves:
- f5-f4
- e5-e4
- e6-e5
sweep: right-to-left
