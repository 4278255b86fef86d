# A scenario of Turnseal's own: English foragers (Red) meet French and Scots (Blue) in a village.
rules: skirmish
options:
  pace: planned           # or `activation`, to play die by die as printed
terrain:
  the-inn: {type: building, from: [7, 15], to: [12, 21]}
  the-barn: {type: building, from: [16, 16], to: [20, 20]}
  the-smithy: {type: building, from: [24, 15], to: [29, 21]}
  yard-wall: {type: wall, from: [0, 18], to: [4, 18]}
  south-hedge: {type: hedge, from: [27, 11], to: [35, 11]}
  north-hedge: {type: hedge, from: [1, 25], to: [9, 25]}
  the-mire: {type: rough, from: [31, 15], to: [36, 21]}
armies:
  red:
    sir-hugh: {type: knight, at: [18, 5]}
    ralph: {type: man-at-arms, at: [16, 5]}
    giles: {type: man-at-arms, at: [20, 5]}
    miles: {type: man-at-arms, at: [22, 5]}
    wat: {type: sergeant, at: [14, 5]}
    tom: {type: sergeant, weapon: bill, at: [12, 5]}
    hob: {type: sergeant, weapon: bill, at: [24, 5]}
    will: {type: sergeant, at: [26, 5]}
    ned: {type: archer, at: [10, 4]}
    jack: {type: archer, at: [28, 4]}
    piers: {type: elite-archer, at: [8, 4]}
    father-john: {type: priest, at: [18, 3]}
  blue:
    bertrand: {type: knight, mounted: true, at: [18, 31]}
    gaston: {type: man-at-arms, at: [16, 31]}
    thibault: {type: man-at-arms, at: [20, 31]}
    enguerrand: {type: man-at-arms, at: [14, 31]}
    angus: {type: archer, at: [22, 31]}
    duncan: {type: crossbowman, at: [24, 31]}
    colin: {type: sergeant, weapon: glaive, at: [12, 31]}
    guy: {type: sergeant, weapon: halberd, at: [26, 31]}
    matteo: {type: crossbowman, at: [10, 32]}
    luca: {type: pavisier, at: [10, 30.8]}
    douglas: {type: elite-archer, at: [28, 32]}
    frere-denis: {type: priest, at: [18, 33]}
