# The game as written. Every option is shown at its default; change any of them.
rules: no-brain
options:
  retreat-on: 5
  hexes: false
  cavalry: false
  huscarls: false
  blind-draw: false
  bases: false
  deployment: six-files
  split-cost: square
  casualties: owner
  retreat-blocked-by: landing
  round-limit: 100
