# A scenario of Turnseal's own, with house rules. Crags divide the field into three passes.
rules: no-brain
options:
  moves-per-turn: 5
types:
  slinger: {range: 3, kill: none}
  wolf-warrior: {move: 2, dice: 2, count: 3}
  projectile: {count: 4}
terrain:
  c4: blocked
  c5: blocked
  f4: blocked
  f5: blocked
  b4: cover
  e4: cover
  d5: cover
  g5: cover
