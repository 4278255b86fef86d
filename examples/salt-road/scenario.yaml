rules: free
notes: |
  The Salt Road. Red raids a caravan that Blue guards. In your turn, pull one chit
  from the cup and attack once: column 1:2 after Dust, 2:1 after Ambush, otherwise 1:1.
  A Hit scores 1 point and a Rout scores 2. After Dusk, reshuffle the cup.
  The first side with 4 points wins, and the other concedes.
options: {sides: [red, blue]}
decks:
  cup: [3 x March, 2 x Dust, 2 x Ambush, Dusk]
tables:
  combat:
    dice: 1d6
    columns: ["1:2", "1:1", "2:1"]
    rows:
      1: [Miss, Miss, Miss]
      2-3: [Miss, Miss, Hit]
      4-5: [Miss, Hit, Hit]
      6+: [Hit, Rout, Rout]
counters:
  red-points: {start: 0, min: 0, max: 5}
  blue-points: {start: 0, min: 0, max: 5}
