game: void
name: prize-in-the-veil
story: >-
  The smuggler Magpie has run into a nebula with a stolen relic. Inquiry has five rounds to take
  her whole, before the rest of her band arrives.
rulings: {round_limit: 5}
players: {name: Inquiry, class: light-cruiser}
npc:
  - {name: Magpie, class: frigate, range: augury, bearing: fore, aspect: closing}
  - {name: Bully, class: frigate, range: augury, bearing: starboard}
goals:
  - {side: players, capture: Magpie, points: 2}
  - {side: npc, disable: Inquiry}
doctrine:
  - {who: Bully, guards: Magpie}
house_rules: [nebula]
