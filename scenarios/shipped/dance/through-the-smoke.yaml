version: 2
game: dance
name: through-the-smoke
puzzle: true
story: >-
  Lodestar has Viper dead ahead at short range, but her sensors are out. She trails on Hull, and
  has time for one action before her last shots. At this table, repairs are instant.
rulings: {round_limit: 6, timed_repairs: false}
players:
  - name: Lodestar
    class: light-cruiser
    crew: 50
    actions: 1
    hull_left: 4
    weapons: [prow lance, dorsal macrocannon, dorsal macrocannon]
    out: [sensors]
npc:
  - {name: Viper, class: frigate, crew: 50, hull_left: 7}
turn:
  round: 6
  order: [Viper, Lodestar]
  ship: Lodestar
  engaged: [{target: Viper, arcs: [fore], range: short}]
