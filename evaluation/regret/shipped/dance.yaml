# Fights so small that the solver can finish three rounds. Each `one_of` is drawn afresh.
# Two ships with one gun each, and none of the rules that multiply the positions.
rulings:
  crew_actions: one
  critical_table: simple
  flank_strain: false
  crew_orders: false
  close_actions: false
players:
  - &ship
    class: {one_of: [raider, frigate]}
    crew: {one_of: [30, 40, 50]}
    hull: {one_of: [1, 2, 3]}
    armour: 0
    shields: {one_of: [0, 1]}
    weapons: [{kind: lance, mount: {one_of: [prow, port, dorsal]}, strength: 1}]
npc: [*ship]
turn: {round: 1}
