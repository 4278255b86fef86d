# AQ16: An enemy two squares behind kills too.
case: Red holds c6
position: {first: red, red: {c6: chief, c3: 1 melee}, blue: {h8: chief, c4: 1 melee}}
orders: {}
dice: [5]
expect: {blue: {c4: ~, c5: ~}, lost: {blue: 1}}
says: [Red holds c6]
