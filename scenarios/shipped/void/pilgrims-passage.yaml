game: void
name: pilgrims-passage
story: >-
  Warden must see the transport Pilgrim through six rounds. The pirates want Pilgrim dead, and
  their leader is on her way.
rulings: {round_limit: 6}
players: {name: Warden, class: light-cruiser}
allies:
  - {name: Pilgrim, class: transport, weapons: []}
npc:
  - {name: Jackal, class: frigate, range: augury, bearing: port}
  - {name: Vulture, class: frigate, range: beyond, bearing: fore}
  - {name: Matriarch, class: light-cruiser, range: augury, bearing: aft}
goals:
  - {side: players, protect: Pilgrim, points: 2}
  - {side: players, disable: Matriarch}
arrivals:
  - {who: Matriarch, round: 3}
doctrine:
  - {who: Jackal, withdraws: crippled}
