# BQ6: Shooting is 45 degrees either side of ahead, from the front centre to the nearest point.
# Units, woods, towns and hills block, but a unit on a hill shoots over friends below.
case: a corner at just 45 degrees is in arc
armies:
  red: {us: {type: archers, at: [10, 4]}}
  blue: {foe: {type: infantry, at: [20, 12]}}
orders: {units: {us: shoot foe}}
dice: [2, 1]
expect: {blue: {foe: {stamina: 5}}}
---
case: a little wider is not
armies:
  red: {us: {type: archers, at: [10, 4]}}
  blue: {foe: {type: infantry, at: [20.1, 12]}}
orders: {units: {us: shoot foe}}
refused: more than 45°
---
case: a friend blocks
armies:
  red: {us: {type: archers, at: [10, 4]}, them: {type: infantry, at: [11, 8]}}
  blue: {foe: {type: infantry, at: [10, 16]}}
orders: {units: {us: shoot foe}}
refused: '`them` blocks'
---
case: so do woods, a town and a hill
terrain:
  a: {type: woods, from: [2, 8], to: [6, 10]}
  b: {type: town, from: [16, 8], to: [20, 10]}
  c: {type: hill, from: [30, 8], to: [34, 10]}
armies:
  red: {one: {type: archers, at: [4, 4]}, two: {type: archers, at: [18, 4]}, three: {type: archers, at: [32, 4]}}
  blue: {x: {type: infantry, at: [4, 14]}, y: {type: infantry, at: [18, 14]}, z: {type: infantry, at: [32, 14]}}
orders: {}
expect: {next: blue}
---
case: but not the hill that the shooter stands on
terrain: {hill: {type: hill, from: [4, 2], to: [16, 10]}}
armies:
  red: {us: {type: archers, at: [10, 4]}}
  blue: {foe: {type: infantry, at: [10, 16]}}
orders: {}
dice: [2, 1]
expect: {blue: {foe: {stamina: 5}}}
---
case: by default the nearest
armies:
  red: {us: {type: archers, at: [10, 4]}}
  blue: {far: {type: infantry, at: [6, 18]}, near: {type: infantry, at: [14, 16]}}
orders: {}
dice: [2, 1]
expect: {blue: {near: {stamina: 5}, far: {stamina: ~}}}
---
case: a target already destroyed gives way to the next on the list, or to holding fire
armies:
  red: {one: {type: archers, at: [6, 4]}, two: {type: archers, at: [12, 4]}, three: {type: archers, at: [18, 4]}}
  blue: {weak: {type: infantry, at: [12, 14], stamina: 1}, near: {type: infantry, at: [18, 12]}, far: {type: infantry, at: [5, 18]}}
orders: {units: {one: shoot weak, two: shoot weak else far, three: shoot weak else hold}}
dice: [2, 1, 2, 1]
expect: {blue: {weak: {stamina: 0}, far: {stamina: 5}, near: {stamina: ~}}}
says: [as it cannot shoot weak]
---
case: no shot slips between two bases that touch
armies:
  red: {us: {type: archers, at: [18, 3]}, left: {type: infantry, at: [16, 8]}, right: {type: infantry, at: [20, 8]}}
  blue: {foe: {type: infantry, at: [18, 18]}}
orders: {units: {us: shoot foe}}
refused: blocks its sight
---
case: from a hill, over a friend below
terrain: {hill: {type: hill, from: [4, 2], to: [16, 10]}}
armies:
  red: {us: {type: archers, at: [10, 7]}, screen: {type: foot-knights, at: [10, 13]}}
  blue: {foe: {type: infantry, at: [10, 24]}}
orders: {units: {us: shoot foe}}
dice: [2, 1]
expect: {blue: {foe: {stamina: 5}}}
---
case: not in revision 1
revision: 1
terrain: {hill: {type: hill, from: [4, 2], to: [16, 10]}}
armies:
  red: {us: {type: archers, at: [10, 7]}, screen: {type: foot-knights, at: [10, 13]}}
  blue: {foe: {type: infantry, at: [10, 24]}}
orders: {units: {us: shoot foe}}
refused: '`screen` blocks'
---
case: not over a friend on the same hill
terrain: {hill: {type: hill, from: [4, 2], to: [16, 15]}}
armies:
  red: {us: {type: archers, at: [10, 7]}, screen: {type: foot-knights, at: [10, 13]}}
  blue: {foe: {type: infantry, at: [10, 24]}}
orders: {units: {us: shoot foe}}
refused: '`screen` blocks'
---
case: not over an enemy
terrain: {hill: {type: hill, from: [4, 2], to: [16, 10]}}
armies:
  red: {us: {type: archers, at: [10, 7]}}
  blue: {foe: {type: infantry, at: [10, 24]}, screen: {type: foot-knights, at: [10, 13]}}
orders: {units: {us: shoot foe}}
refused: '`screen` blocks'
---
case: a shot that lapses says why
armies:
  red:
    one: {type: archers, at: [6, 4]}
    two: {type: archers, at: [12, 4]}
    three: {type: archers, at: [30, 4]}
    four: {type: archers, at: [18, 4], facing: south}
  blue: {weak: {type: infantry, at: [10, 14], stamina: 1}, far: {type: infantry, at: [30, 34]}, other: {type: infantry, at: [20, 34]}}
orders: {units: {one: shoot weak, two: shoot weak else hold, three: shoot far else hold, four: shoot nearest}}
dice: [2, 1]
says:
  - 'two cannot shoot weak |  | no shot: the target is already destroyed'
  - 'three cannot shoot far |  | no shot: the target is out of range'
  - 'no enemy is in range, arc and sight'
