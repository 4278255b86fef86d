turn: 4
side: red
moves:
- d3-d4
- d2-e2
- c2-c3
sweep: right-to-left
