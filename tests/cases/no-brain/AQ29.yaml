# AQ29: Each figure that was killed or fled returns on 4+. A chief who does not is replaced by a
# melee figure, or else a huscarl, a rider or a projectile figure.
case: of a killed and a fled figure, one rolls 4 and the other 3
after:
  case: one is killed, and one retreats off the board
  position: {first: blue, red: {a1: chief, c1: 2 projectile}, blue: {c2: 2 melee, h8: chief}}
  orders: {attacks: [c2 at c1]}
  dice: [6, 5]
carry: {red: 0}
position: {first: red, red: {a1: chief, b1: 4 projectile}, blue: {h8: chief}}
set-up: [4, 3]
expect: {red: {b1: {projectile: 1}}}
---
case: earlier losses that the scenario's army does not lack are melee figures
after:
  case: two were lost before the game began
  position: {first: red, lost: {red: 2}, red: {a1: chief, b1: 1 projectile}, blue: {h8: chief}}
carry: {red: 0}
position: {first: red, red: {a1: chief, b1: {melee: 2, projectile: 2}}, blue: {h8: chief}}
set-up: [4, 4]
expect: {red: {b1: {melee: 2, projectile: 1}}}
---
case: the chief returns on a 4
after:
  case: the chief is killed
  position: {first: blue, red: {c3: chief, a1: {melee: 1}}, blue: {c4: 1 melee, h8: chief}}
  orders: {attacks: [c4 at c3]}
  dice: [6]
  winner: blue
carry: {red: 0}
position:
  first: red
  red: {a1: chief, b1: {melee: 1, huscarl: 1, cavalry: 1, projectile: 1}}
  blue: {h8: chief}
set-up: [4]
expect: {red: {a1: {chief: 1}, b1: {melee: 1}}}
---
case: on a 3 a melee figure replaces him
after:
  case: the chief is killed
  position: {first: blue, red: {c3: chief, a1: {melee: 1, huscarl: 1, cavalry: 1, projectile: 1}}, blue: {c4: 1 melee, h8: chief}}
  orders: {attacks: [c4 at c3]}
  dice: [6]
  winner: blue
carry: {red: 0}
position:
  first: red
  red: {a1: chief, b1: {melee: 1, huscarl: 1, cavalry: 1, projectile: 1}}
  blue: {h8: chief}
set-up: [3]
expect: {red: {a1: {chief: 1}, b1: {huscarl: 1, cavalry: 1, projectile: 1}}}
---
case: or else a huscarl
after:
  case: the chief is killed
  position: {first: blue, red: {c3: chief, a1: {huscarl: 1, cavalry: 1, projectile: 1}}, blue: {c4: 1 melee, h8: chief}}
  orders: {attacks: [c4 at c3]}
  dice: [6]
  winner: blue
carry: {red: 0}
position:
  first: red
  red: {a1: chief, b1: {melee: 1, huscarl: 1, cavalry: 1, projectile: 1}}
  blue: {h8: chief}
set-up: [3]
expect: {red: {a1: {chief: 1}, b1: {cavalry: 1, projectile: 1}}}
---
case: or else a rider
after:
  case: the chief is killed
  position: {first: blue, red: {c3: chief, a1: {cavalry: 1, projectile: 1}}, blue: {c4: 1 melee, h8: chief}}
  orders: {attacks: [c4 at c3]}
  dice: [6]
  winner: blue
carry: {red: 0}
position:
  first: red
  red: {a1: chief, b1: {melee: 1, huscarl: 1, cavalry: 1, projectile: 1}}
  blue: {h8: chief}
set-up: [3]
expect: {red: {a1: {chief: 1}, b1: {projectile: 1}}}
---
case: or else a projectile figure
after:
  case: the chief is killed
  position: {first: blue, red: {c3: chief, a1: {projectile: 2}}, blue: {c4: 1 melee, h8: chief}}
  orders: {attacks: [c4 at c3]}
  dice: [6]
  winner: blue
carry: {red: 0}
position:
  first: red
  red: {a1: chief, b1: {melee: 1, huscarl: 1, cavalry: 1, projectile: 1}}
  blue: {h8: chief}
set-up: [3]
expect: {red: {a1: {chief: 1}, b1: {projectile: 1}}}
