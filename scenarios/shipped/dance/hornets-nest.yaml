version: 2
game: dance
name: hornets-nest
story: >-
  Six corsairs have found the carrier Matriarch and her battlecruiser at anchor. Her bombers and
  assault boats can strike from any quarter, for as long as the squadrons last.
qualities:
  - {name: barbed, penetration: 4, accuracy: -5}
weapons:
  - {name: harpoon battery, like: macrocannon, strength: 4, qualities: [barbed]}
classes:
  - name: fleet carrier
    like: grand-cruiser
    weapons:
      - {name: Hive, kind: bomber-bay, mount: port, strength: 3}
      - starboard assault bay
      - keel fighter bay
      - port broadside
      - starboard broadside
  - {name: corsair, like: raider, weapons: [prow harpoon battery, dorsal harpoon battery]}
players:
  - name: Matriarch
    class: fleet carrier
    crew: 50
    officers:
      - {name: Commodore Ashe, skills: {command: 65}}
      - {name: Engineer Voll, skills: {tech_use: 60}}
  - {name: Consort, class: battlecruiser, crew: 50}
npc:
  - {name: Hornet, class: corsair, crew: 50}
  - {name: Gadfly, class: corsair, crew: 50}
  - {name: Midge, class: corsair, crew: 40}
  - {name: Botfly, class: raider, crew: 40, prow: torpedoes}
  - {name: Cleg, class: raider, crew: 40, prow: lance}
  - {name: Warble, class: frigate, crew: 50, components: [teleporter]}
