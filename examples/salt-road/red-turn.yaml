turn: 2
side: red
actions:
  - reveal 1 from cup for Chit
  - if Chit is Dust then roll combat 1:2 for Blind attack
  - if Chit is March or Dusk then roll combat 1:1 for Attack
  - if Chit is Ambush then roll combat 2:1 for Surprise attack
  - if Blind attack is Hit then red-points +1
  - if Attack is Hit then red-points +1
  - if Attack is Rout then red-points +2
  - if Surprise attack is Hit then red-points +1
  - if Surprise attack is Rout then red-points +2
  - if Chit is Dusk then reshuffle cup
