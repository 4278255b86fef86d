turn: 2
side: red
say: Yield the ford!
moves:
  - c3-c4
  - d3-d4
  - d2-d3 with chief, 2 melee
attacks:
  - c4 at c5, advance
  - d4 at d5
standing:
  lose: [projectile, melee, chief]
