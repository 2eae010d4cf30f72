game: void
name: prize-in-the-veil
story: >-
  The smuggler Magpie has run into a nebula with a stolen relic. Inquiry must take her whole, and
  Magpie need only get away.
rulings: {round_limit: 8}
players: {name: Inquiry, class: light-cruiser}
npc:
  - {name: Magpie, class: frigate, range: artillery, bearing: fore, aspect: closing}
  - {name: Bully, class: raider, range: augury, bearing: starboard}
goals:
  - {side: players, capture: Magpie, points: 2}
  - {side: npc, disable: Inquiry}
doctrine:
  - {who: Bully, guards: Magpie}
house_rules: [nebula]
