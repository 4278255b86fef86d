# A scenario of Turnseal's own, with the author's optional rules.
rules: no-brain
options:
  retreat-on: 4
  hexes: true
  cavalry: true
  huscarls: true
  blind-draw: true
