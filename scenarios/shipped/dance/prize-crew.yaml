version: 2
game: dance
name: prize-crew
story: >-
  The privateer Fair Exchange has poor guns, an iron beak and a hold full of soldiers. She and her
  consort must get alongside the customs squadron before its lasers wear them down.
classes:
  - name: privateer
    like: light-cruiser
    manoeuvrability: 20
    weapons: [{name: Persuader, kind: melta-battery, mount: dorsal}]
    components: [armoured-prow, barracks, shrine]
players:
  - name: Fair Exchange
    class: privateer
    crew: 50
    officers:
      - {name: Captain Orsk, skills: {command: 55, willpower: 55, charm: 55}}
      - {name: Wren, skills: {pilot: 60}}
      - {name: Doctor Sele, skills: {medicae: 60, deceive: 55}}
  - {name: Small Change, class: raider, crew: 50, prow: lance, components: [ram]}
npc:
  - name: Assessor
    class: light-cruiser
    crew: 50
    weapons: [prow lance, port laser battery, starboard laser battery]
  - {name: Tariff, class: frigate, crew: 40, weapons: [dorsal laser battery, dorsal laser battery]}
  - {name: Levy, class: raider, crew: 40}
