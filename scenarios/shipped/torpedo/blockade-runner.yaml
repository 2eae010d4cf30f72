version: 2
game: torpedo
name: blockade-runner
story: >-
  The battered courier Swift must carry her dispatches through the nebula and off the east edge.
  A picket bars the way, and its cruiser is coming up from the south.
blue:
  - {name: Swift, class: light cruiser, hits_left: 4, at: [20, 60], heading: 90}
  - {name: Aegis, class: frigate, at: [28, 68], heading: 90}
  - {name: Pavise, class: frigate, at: [28, 52], heading: 90}
red:
  - {name: Warder, class: light cruiser, at: [130, 75], heading: 270}
  - {name: Latch, class: destroyer, at: [120, 95], heading: 225}
  - {name: Bolt, class: destroyer, at: [120, 35], heading: 315}
  - {name: Portcullis, class: cruiser, at: [150, 15], heading: 0}
goals:
  - {side: blue, escape: Swift, edge: east}
arrivals:
  - {who: Portcullis, round: 3}
doctrine:
  - {who: [Aegis, Pavise], guards: Swift}
house_rules: [nebula]
