# AQ19: A figure hit from the side or rear still retreats straight back. Cavalry also go two.
case: cavalry hit from the side
position: {first: red, red: {a1: chief, b4: 1 melee}, blue: {h8: chief, c4: 1 cavalry}}
orders: {}
dice: [5]
expect: {blue: {c6: {cavalry: 1}, c4: ~, e4: ~}}
