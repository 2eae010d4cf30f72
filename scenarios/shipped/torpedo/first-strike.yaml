version: 2
game: torpedo
name: first-strike
story: >-
  Two carrier groups of 750 points find each other at long range. Whoever spends too much on
  fighters will have no bombers, and whoever spends too little will have no carriers.
classes:
  - name: raider carrier
    like: cruiser
    points: 190
    speed: 25
    armour: 5
    turrets: 3
    torpedoes: 0
    guns:
      - port lance 2@60
      - starboard lance 2@60
      - {mount: prow, kind: battery, strength: 6, arcs: [front, port, starboard]}
      - port bays 2
      - starboard bays 2
    craft: [fighters, bombers, assault boats]
    special: [fierce boarders]
blue:
  - {name: Aviary, class: carrier, at: [80, 16]}
  - {name: Long Reach, class: battlecruiser, at: [94, 10]}
  - {name: Sentinel, class: light cruiser, points: 120, at: [108, 18], turrets: 2}
  - {name: Lark, class: frigate, squadron: Songbirds, at: [56, 20]}
  - {name: Linnet, class: frigate, squadron: Songbirds, at: [61, 22]}
  - {name: Wren, class: frigate, squadron: Songbirds, at: [66, 22]}
  - {name: Pipit, class: frigate, squadron: Songbirds, at: [71, 24]}
red:
  - {name: Rookery, class: raider carrier, at: [82, 106]}
  - {name: Hornet's Nest, class: raider carrier, at: [96, 106]}
  - {name: Butcher, class: cruiser, at: [110, 102]}
  - {name: Crow, class: frigate, squadron: Carrion, at: [68, 98]}
  - {name: Raven, class: frigate, squadron: Carrion, at: [62, 100]}
  - {name: Gnat, class: destroyer, squadron: Swarm, at: [122, 98]}
  - {name: Midge, class: destroyer, squadron: Swarm, at: [127, 100]}
  - {name: Wasp, class: destroyer, squadron: Swarm, at: [132, 102]}
  - {name: Tick, class: destroyer, squadron: Swarm, at: [137, 104]}
