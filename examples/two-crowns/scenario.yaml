# Two Crowns: a small card-driven game with private hands, for a referee or two peers.
rules: free
notes: |
  Two claimants contest a crown. North opens with `deal 4 from court`, and then the sides take turns.
  In your turn, play one card, carry it out, and draw one card while the draw pile lasts.
  Levy: move `crown` 1 your way. North adds, and South subtracts.
  Battle: roll on `battle`. Victory moves `crown` 2 your way, and Defeat 1 the other way.
  Spy: steal one card from the other side.
  Plot: roll 1d6 secretly. Open it in any later turn; on 4 or more, move `crown` 2 your way.
  When a hand is empty at the start of its turn, the side that `crown` is against concedes. At 0, South concedes.
options:
  sides: [north, south]
decks:
  court: [5 x Levy, 5 x Battle, 2 x Spy, 2 x Plot]
tables:
  battle:
    dice: 1d6
    rows: {1-2: Defeat, 3: Stalemate, 4-6: Victory}
counters:
  crown: 0
