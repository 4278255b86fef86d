# Any game that you referee yourselves. Name 2 to 12 sides, in the order that they take turns.
rules: free
options:
  sides: [red, blue]
  # Who starts: a side, or `everyone` for a sealed turn. If blank, the first side.
  first:
