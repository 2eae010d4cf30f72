version: 2
game: torpedo
name: two-marks
puzzle: true
story: >-
  Red holds the field on the last turn. Resolute's one salvo can reach a damaged cruiser or a
  defence platform.
blue:
  - {name: Resolute, class: cruiser, at: [90, 60], heading: 0, torpedo: guided}
red:
  - {name: Warlord, class: cruiser, at: [101, 87], heading: 90, hits_left: 6}
  - {name: Watchtower, class: platform, at: [81, 82]}
turn: {round: 8, first: red, side: blue, phase: shooting}
