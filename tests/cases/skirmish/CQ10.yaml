# CQ10: Range is 18, at -1 beyond 12. The line must be clear, cover is -1, and nobody shoots into
# or out of contact.
case: at 18, behind a hedge
terrain: {hedge: {type: hedge, from: [0, 19], to: [20, 19]}}
armies:
  red: {us: {type: archer, at: [10, 2]}}
  blue: {foe: {type: sergeant, at: [10, 20], acted: true}}
orders: {plans: {us: shoot foe}}
dice: [1, 3]
says: ['2 (3 +1 skill -1 range -1 cover)']
---
case: no shot beyond 18, through a building or through a friend
terrain: {barn: {type: building, from: [17, 6], to: [19, 8]}}
armies:
  red: {a: {type: archer, at: [2, 2]}, b: {type: archer, at: [18, 2]}, c: {type: archer, at: [34, 2]}, screen: {type: sergeant, at: [34.4, 6], acted: true}}
  blue: {x: {type: sergeant, at: [2, 20.1], acted: true}, y: {type: sergeant, at: [18, 12], acted: true}, z: {type: sergeant, at: [34, 12], acted: true}}
orders: {plans: {a: shoot x else hold, b: shoot y else hold, c: shoot z else hold}}
dice: [1, 1, 1]
expect: {round: 2}
---
case: a target in contact gives way to the nearest that is not
armies:
  red: {us: {type: archer, at: [10, 2]}, them: {type: sergeant, at: [6, 8], acted: true}}
  blue: {busy: {type: sergeant, at: [6, 9], acted: true}, free: {type: sergeant, at: [12, 12], acted: true}}
orders: {plans: {us: shoot busy}}
dice: [1, 1]
says: [Us shoots Free]
---
case: an archer in contact fights
armies:
  red: {us: {type: archer, at: [10, 2]}}
  blue: {near: {type: archer, at: [10, 3], acted: true}, far: {type: sergeant, at: [16, 8], acted: true}}
orders: {plans: {us: shoot far}}
dice: [1, 2, 2]
says: [Us fights Near]
---
case: a weapon has its own ranges
weapons: {sling: {like: longbow, range: 8, short-range: 4}, warbow: {like: longbow, range: 24, short-range: 22}}
types: {slinger: {like: archer, missile: sling}, bowman: {like: archer, missile: warbow}}
armies:
  red: {a: {type: slinger, at: [2, 2]}, b: {type: slinger, at: [18, 2]}, c: {type: bowman, at: [34, 2]}}
  blue: {x: {type: sergeant, at: [2, 10.1], acted: true}, y: {type: sergeant, at: [18, 7], acted: true}, z: {type: sergeant, at: [34, 23], acted: true}}
orders: {plans: {a: shoot x else hold, b: shoot y else hold, c: shoot z else hold}}
dice: [1, 1, 2, 1, 1]
says: ['2 (2 +1 skill -1 range)', '2 (1 +1 skill)']
