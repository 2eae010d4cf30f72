version: 2
game: torpedo
name: a-hand-on-the-tiller
puzzle: true
story: >-
  Corsair's boarding torpedoes make their last run, and can still be steered. Red holds the field
  with a destroyer and a damaged cruiser.
blue:
  - {name: Corsair, class: cruiser, at: [90, 40], heading: 0, loaded: false}
red:
  - {name: Picket, class: destroyer, at: [90, 75], heading: 225}
  - {name: Monarch, class: cruiser, at: [110, 80], heading: 45, hits_left: 5}
markers:
  - {side: blue, torpedo: boarding, strength: 6, at: [90, 60], heading: 0, phases_left: 7}
turn: {round: 8, first: red, side: blue, phase: ordnance}
