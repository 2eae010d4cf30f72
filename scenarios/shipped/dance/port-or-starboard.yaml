version: 2
game: dance
name: port-or-starboard
puzzle: true
story: >-
  Heron has lost the piloting test, and can bring only one side to bear. She needs to do some
  damage on this last turn.
rulings: {round_limit: 6}
players:
  - name: Heron
    class: frigate
    crew: 50
    actions: 1
    hull_left: 5
    weapons: [starboard lance, port macrocannon]
npc:
  - {name: Mule, class: transport, crew: 50, hull_left: 7}
turn: {round: 6, order: [Mule, Heron], ship: Heron, pending: {step: bear, target: Mule, count: 0}}
