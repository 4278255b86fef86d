# A scenario of Turnseal's own: a mêlée in the lists that has turned earnest.
# `mirror` gives Blue the same force, turned about, as blue-lord and so on.
rules: skirmish
options:
  pace: planned           # or `activation`, to play die by die as printed
  depth: 30
terrain:
  the-barrier: {type: wall, from: [18, 11], to: [18, 19]}
armies:
  red:
    red-lord: {type: knight, mounted: true, at: [16, 4]}
    red-champion: {type: knight, mounted: true, at: [20, 4]}
    red-squire: {type: man-at-arms, at: [13, 5]}
    red-marshal: {type: man-at-arms, at: [23, 5]}
    red-spear: {type: sergeant, at: [11, 5]}
    red-glaive: {type: sergeant, weapon: glaive, at: [25, 5]}
    red-chaplain: {type: priest, at: [18, 2]}
  blue: mirror
