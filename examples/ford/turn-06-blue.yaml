turn: 6
side: blue
moves:
- e6-d6
- c5-c4
- c7-d7
- f5-f4
sweep: right-to-left
