version: 2
game: torpedo
name: the-relay
story: >-
  A flare has driven the crew from a signal relay, and two squadrons race to claim it. Red would
  also dearly like the survey ship Plumb Line, which has the relay's codes aboard and is too lame
  to run.
blue:
  - {name: Constant, class: cruiser, at: [80, 20]}
  - {name: Plumb Line, class: light cruiser, hits_left: 3, at: [96, 26]}
  - {name: Sextant, class: frigate, at: [68, 26]}
  - {name: Lodestar, class: frigate, at: [20, 40], heading: 90}
red:
  - {name: Usurper, class: cruiser, special: [fierce boarders], at: [95, 100]}
  - {name: Grapnel, class: frigate, at: [108, 96]}
  - {name: Gaff, class: frigate, at: [82, 96]}
zones:
  - {name: the relay, at: [90, 60], radius: 15}
goals:
  - {side: blue, hold: the relay, points: 2}
  - {side: red, capture: Plumb Line}
arrivals:
  - {who: Lodestar, round: 2, roll: 4+}
house_rules:
  - flare
  - {name: Lame drive, when: {who: Plumb Line}, then: {forbid: leave}}
