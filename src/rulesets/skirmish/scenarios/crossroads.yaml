# A scenario of Turnseal's own: two patrols meet where a chapel stands.
# Points are inches east and north of the south-west corner.
rules: skirmish
options:
  pace: planned           # or `activation`, to play die by die as printed
terrain:
  the-chapel: {type: building, from: [15, 16], to: [21, 20]}
  west-hedge: {type: hedge, from: [2, 18], to: [10, 18]}
  east-copse: {type: woods, from: [27, 15], to: [33, 21]}
armies:
  red:
    sir-hugh: {type: knight, at: [18, 5]}
    ralph: {type: man-at-arms, at: [16, 5]}
    wat: {type: sergeant, at: [14, 5]}
    tom: {type: sergeant, weapon: bill, at: [20, 5]}
    ned: {type: archer, at: [11, 4]}
    piers: {type: archer, at: [23, 4]}
  blue:
    bertrand: {type: knight, at: [18, 31]}
    gaston: {type: man-at-arms, at: [20, 31]}
    jehan: {type: sergeant, at: [22, 31]}
    colin: {type: sergeant, weapon: glaive, at: [16, 31]}
    remy: {type: archer, at: [25, 32]}
    odo: {type: archer, at: [13, 32]}
