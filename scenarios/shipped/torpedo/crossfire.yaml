version: 2
game: torpedo
name: crossfire
puzzle: true
story: >-
  Two frigates have one volley each to overturn Red's hold on the field. Castor fires first.
rulings: {ship_order: listed}
blue:
  - {name: Castor, class: frigate, at: [90, 60], heading: 0}
  - {name: Pollux, class: frigate, at: [80, 60], heading: 0}
red:
  - {name: Bastion, class: cruiser, at: [80, 70], heading: 180, hits_left: 5}
  - {name: Dart, class: destroyer, at: [65, 75], heading: 0}
turn: {round: 8, first: red, side: blue, phase: shooting}
