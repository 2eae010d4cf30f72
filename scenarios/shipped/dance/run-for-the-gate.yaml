version: 2
game: dance
name: run-for-the-gate
story: >-
  A battered treasure ship must shake off three hunters that outrange it. It can take their fire
  and run or try to slip away, and then it still has to win the stern chase.
objective: escape
quarry: Argosy
players:
  - name: Argosy
    class: light-cruiser
    crew: 50
    officers: [Captain, Engineer]
    hull_left: 45
  - {name: Shepherd, class: raider, crew: 50, prow: lance}
npc:
  - {name: Courser, class: raider, crew: 50, prow: laser battery}
  - {name: Talbot, class: frigate, crew: 50, weapons: [dorsal laser battery, dorsal macrocannon]}
  - {name: Brach, class: raider, crew: 60, prow: laser battery}
