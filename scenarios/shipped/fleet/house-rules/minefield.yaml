game: fleet
name: Minefield
story: Mines drift across the left flank, and spare neither fleet.
house_rules:
  - when: {at: turn-end, in: the left flank, roll: 4}
    then: {damage: 1d3}
