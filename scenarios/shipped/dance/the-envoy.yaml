version: 2
game: dance
name: the-envoy
story: >-
  The yacht Olive Branch carries the only envoy whom both houses trust, and a flare has fouled her
  drives. Her escort must keep her alive until the picket answers. The assassins care for nothing
  else.
rulings: {round_limit: 6}
players:
  - {name: Olive Branch, class: transport, crew: 40, hull_left: 30}
  - {name: Paladin, class: frigate, crew: 50, weapons: [dorsal laser battery, dorsal plasma battery]}
  - {name: Latecomer, class: light-cruiser, crew: 50}
npc:
  - {name: Stiletto, class: raider, crew: 50, prow: lance}
  - {name: Garrotte, class: frigate, crew: 50, weapons: [dorsal plasma battery, dorsal macrocannon]}
goals:
  - {side: players, protect: Olive Branch, points: 2}
  - {side: players, disable: Stiletto}
arrivals:
  - {who: Latecomer, round: 2, roll: 4}
doctrine:
  - {who: Paladin, guards: Olive Branch}
  - {who: Stiletto, targets: Olive Branch}
house_rules:
  - flare
  - {name: Fouled drives, when: {who: Olive Branch}, then: {forbid: disengage}}
