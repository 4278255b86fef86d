# C1: Up to a dozen figures a side.
case: twelve
armies: {red: {a: archer, b: archer, c: archer, d: archer, e: archer, f: archer, g: archer, h: archer, i: archer, j: archer, k: archer, l: archer}, blue: mirror}
says: ['Red 0 of 12', 'Blue 0 of 12']
---
case: not thirteen
armies: {red: {a: archer, b: archer, c: archer, d: archer, e: archer, f: archer, g: archer, h: archer, i: archer, j: archer, k: archer, l: archer, m: archer}, blue: {foe: archer}}
refused: 1 to 12 figures
