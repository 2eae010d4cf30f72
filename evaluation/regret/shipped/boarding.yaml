# Fights so small that the solver can finish three rounds. Each `one_of` is drawn afresh.
# One or two models a side, around a Shrine that scores in the last turn.
rulings: {deployment_distance: 3}
deck: |
  +vv+--+--+--+
  |.  .  .  % |
  +  +--+     +
  |. |  |H  . |
  +^^+--+--+--+
attack_from: top
attacker:
  units:
    - {models: {one_of: [1 trooper, 2 troopers, 1 marine, 1 brute]}, at: {one_of: [A1, A2]}}
defender:
  units:
    - {models: {one_of: [1 trooper, 2 troopers, 1 marine, 1 brute]}, at: {one_of: [D1, D2, C2]}}
turn: {number: 1, side: attacker, phase: move}
