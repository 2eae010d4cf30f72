version: 1
game: dance
name: run-for-the-gate
story: >-
  A treasure ship must shake off two hunters that are faster and outrange it. Its escort can't
  stop them giving chase, but it can shoot out their engines.
objective: escape
quarry: Argosy
players:
  - name: Argosy
    class: transport
    crew: 40
    officers: [Master, Engineer]
  - name: Shepherd
    class: frigate
    crew: 50
    weapons: [prow lance, dorsal plasma battery]
npc:
  - {name: Courser, class: raider, crew: 40, weapons: [prow laser battery, dorsal macrocannon]}
  - {name: Talbot, class: frigate, crew: 40, weapons: [dorsal laser battery, dorsal macrocannon]}
