# AQ3: The initiative is rolled every round, ties again, and the winner must go first.
case: Blue ends round 1, ties, wins, and so plays twice running
position: {first: red, next: blue, red: {a1: chief}, blue: {h8: chief}}
orders: {}
dice: [3, 3, 1, 2]
expect: {round: 2, first: blue, next: blue}
