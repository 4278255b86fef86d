# A22: Retreat is directly toward the figure's baseline.
case: Red retreats toward rank 1
position: {first: blue, red: {a1: chief, e5: 1 melee}, blue: {h8: chief, e6: 1 melee}}
orders: {}
dice: [5]
expect: {red: {e3: {melee: 1}, e5: ~}}
