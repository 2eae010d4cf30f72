version: 2
game: dance
name: close-embrace
puzzle: true
story: >-
  Aurora has outflown Magpie and has two benefits to spend. She trails on Hull, and this is the
  last turn.
rulings: {round_limit: 6}
players:
  - name: Aurora
    class: light-cruiser
    actions: 0
    hull_left: 12
    weapons: [prow macrocannon, port lance, starboard macrocannon]
npc:
  - {name: Magpie, class: raider, crew: 50, hull_left: 12, weapons: [port lance, prow macrocannon]}
turn:
  round: 6
  order: [Magpie, Aurora]
  ship: Aurora
  pending: {step: bear, target: Magpie, count: 2}
