# The author's figures and weapons (C44 to C72), in the form that a scenario takes. He lists no
# armour, so that is Turnseal's (CQ23), as are the daggers (CQ26) and the pavisier (CQ41).
weapons:
  sword: {}
  two-handed-sword: {damage: +1}
  glaive: {damage: +1, save: -1}
  bill: {like: glaive}
  halberd: {like: glaive}
  long-spear: {reach: true}
  dagger: {save: +1}
  lance: {damage: +1}
  longbow: {}
  crossbow: {slow: true}
types:
  man-at-arms: {move: 5, melee: +2, bravery: 8, weapon: two-handed-sword, armour: {head: 4+, arms: 5+, body: 4+, legs: 5+}, abilities: [aimed-blow, armoured-foot]}
  sergeant: {move: 6, melee: +1, bravery: 7, weapon: long-spear, armour: {head: 5+, body: 5+}}
  archer: {move: 6, shoot: +1, bravery: 7, weapon: dagger, missile: longbow, armour: {body: 5+}, abilities: [mallets]}
  elite-archer: {like: archer, initiative: +1}
  crossbowman: {move: 6, shoot: +1, bravery: 7, weapon: dagger, missile: crossbow, armour: {head: 5+, body: 5+}, abilities: [uses-pavise]}
  pavisier: {like: sergeant, weapon: dagger, abilities: [pavise]}
  knight: {initiative: +1, move: 5, ride: 10, melee: +2, bravery: 9, weapon: two-handed-sword, lance: lance, armour: 4+, abilities: [challenge, rally, armoured-foot]}
  priest: {move: 6, bravery: 6, weapon: dagger, abilities: [pray, peace]}
