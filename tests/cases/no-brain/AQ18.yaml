# AQ18: Figures that fled count toward the 16.
case: the sixteenth flees
position: {first: red, lost: {blue: 15}, red: {a1: chief, c6: 1 melee}, blue: {h8: chief, c7: 1 melee}}
orders: {}
dice: [5]
winner: red
