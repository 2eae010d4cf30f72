version: 2
game: dance
name: limping-home
puzzle: true
story: >-
  Petrel must get away this turn. Her engines are damaged, and a well-crewed light cruiser is
  ready to give chase. At this table, repairs are instant.
objective: escape
rulings: {round_limit: 6, timed_repairs: false, close_actions: false}
players:
  - {name: Petrel, class: frigate, crew: 50, actions: 1, hull_left: 5, out: [engines]}
npc:
  - {name: Inquisitor, class: light-cruiser, crew: 50, hull_left: 5, weapons: [dorsal macrocannon]}
turn: {round: 6, order: [Inquisitor, Petrel], ship: Petrel}
