# Fights so small that the solver can finish three rounds. Each `one_of` is drawn afresh.
# Two damaged ships with one gun each.
objective: {one_of: [defeat, defeat, survive]}
rulings: {moves_per_round: {one_of: [1, 2]}}
players:
  class: {one_of: [frigate, light-cruiser, cruiser]}
  weapons: [{one_of: [broadside macrobattery, prow lance, dorsal lance, prow macrobattery]}]
  hull_left: {one_of: [1, 2, 3, 4]}
  shields: {one_of: [0, 1, 2]}
npc:
  - class: {one_of: [frigate, light-cruiser, cruiser]}
    weapons: [{one_of: [broadside macrobattery, prow lance, dorsal lance, prow macrobattery]}]
    hull_left: {one_of: [1, 2, 3, 4]}
    shields: {one_of: [0, 1, 2]}
    range: {one_of: [artillery, augury]}
    bearing: {one_of: [fore, starboard, aft, port]}
    aspect: {one_of: [closing, parallel, away]}
