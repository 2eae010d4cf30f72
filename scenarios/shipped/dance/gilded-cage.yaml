version: 2
game: dance
name: gilded-cage
story: >-
  The slaver Gilded Cage is lying up in a nebula with her hold full. Writ must board her and take
  her whole before she slips away, and the first shot to tell will bring her consort.
rulings: {round_limit: 8}
players:
  - name: Writ
    class: light-cruiser
    crew: 50
    components: [barracks]
    officers:
      - {name: Marshal Ide, skills: {command: 60}}
      - {name: Pell, skills: {pilot: 60}}
  - {name: Bailiff, class: raider, crew: 50, prow: lance}
npc:
  - {name: Gilded Cage, class: light-cruiser, crew: 40}
  - {name: Overseer, class: frigate, crew: 50, weapons: [dorsal plasma battery, dorsal laser battery]}
  - {name: Whip, class: raider, crew: 50, prow: lance}
goals:
  - {side: players, capture: Gilded Cage, points: 2}
  - {side: npc, disable: Writ}
arrivals:
  - {who: Whip, once: Gilded Cage, is: damaged}
doctrine:
  - {who: Overseer, guards: Gilded Cage}
  - {who: Whip, withdraws: half-strength}
house_rules: [nebula]
