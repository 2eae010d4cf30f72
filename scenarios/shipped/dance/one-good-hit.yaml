version: 2
game: dance
name: one-good-hit
puzzle: true
story: >-
  Dray is just ahead on Hull, and her last shot has scored a critical hit. She picks what it
  knocks out, and then Shrike has the final turn.
rulings: {round_limit: 6, close_actions: false}
players:
  - name: Dray
    class: transport
    crew: 40
    hull_left: 5
    weapons: [dorsal macrocannon, prow lance]
npc:
  - name: Shrike
    class: frigate
    crew: 50
    actions: 1
    hull_left: 4
    weapons: [dorsal macrocannon, prow lance]
turn:
  round: 6
  order: [Dray, Shrike]
  phase: ending
  aftermath: {step: pick-component, ship: Shrike}
