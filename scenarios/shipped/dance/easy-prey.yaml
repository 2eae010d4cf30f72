version: 2
game: dance
name: easy-prey
puzzle: true
story: >-
  Sovereign has two battered enemies ahead and two weapons to fire. She must end this turn with a
  larger share of Hull than they keep.
rulings: {round_limit: 6}
players:
  - name: Sovereign
    class: light-cruiser
    crew: 50
    actions: 1
    hull_left: 2
    weapons: [prow lance, dorsal macrocannon]
npc:
  - {name: Limpet, class: frigate, hull_left: 2, weapons: [dorsal macrocannon, prow lance]}
  - {name: Marauder, class: raider, crew: 50, hull_left: 7, weapons: [port lance, prow macrocannon]}
turn:
  round: 6
  order: [Limpet, Marauder, Sovereign]
  ship: Sovereign
  used: [lock-on]
  engaged:
    - {target: Limpet, arcs: [fore], range: short}
    - {target: Marauder, arcs: [fore], range: short}
