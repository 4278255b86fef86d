turn: 5
side: blue
moves:
- f6-f5
sweep: right-to-left
