game: void
name: pilgrims-passage
story: >-
  Warden must see the transport Pilgrim through six rounds. The raiders want Pilgrim dead, and
  their leader is on her way.
rulings: {round_limit: 6}
players: {name: Warden, class: cruiser}
allies:
  - {name: Pilgrim, class: transport, hull: 12, weapons: []}
npc:
  - {name: Jackal, class: raider, range: augury, bearing: port}
  - {name: Vulture, class: frigate, range: beyond, bearing: fore}
  - {name: Matriarch, class: frigate, range: augury, bearing: aft}
goals:
  - {side: players, protect: Pilgrim, points: 2}
  - {side: players, disable: Matriarch}
arrivals:
  - {who: Matriarch, round: 3}
doctrine:
  - {who: Jackal, withdraws: crippled}
