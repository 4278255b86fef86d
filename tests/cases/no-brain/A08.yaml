# A8: Each round both sides roll for the initiative.
case: Red's 2 loses to Blue's 5
position: {red: {a1: chief}, blue: {h8: chief}}
set-up: [2, 5]
expect: {first: blue, next: blue, round: 1}
