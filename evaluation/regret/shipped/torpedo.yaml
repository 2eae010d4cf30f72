# Fights so small that the solver can finish three rounds. Each `one_of` is drawn afresh.
# A slow, unshielded escort with one gun, against a defence platform with another.
rulings: {critical_roll: 7, brace_retry: false}
blue:
  - class: destroyer
    speed: {one_of: [10, 15]}
    turn: 45
    shields: 0
    torpedoes: {one_of: [0, 0, 2]}
    guns: [{one_of: [prow lance 1@15, port battery 3@30, prow battery 2@15]}]
    at: [90, 45]
    heading: {one_of: [0, 45, 90, 315]}
red:
  - class: platform
    hits: 1
    shields: 0
    torpedoes: 0
    guns: [{one_of: [dorsal lance 1@15, dorsal lance 2@15, dorsal battery 2@30]}]
    at: [{one_of: [70, 80, 90, 100, 110]}, {one_of: [60, 70, 80]}]
