version: 2
game: dance
name: baiting-the-bear
story: >-
  Four raiders circle a cruiser. It has a broadside for each flank, but the more of them it takes
  on at once, the more easily they outfly it.
players:
  - name: Old Patience
    class: cruiser
    crew: 60
    officers: [Captain, Helm officer, Master gunner]
npc:
  - {name: Snap, class: raider, crew: 50, prow: lance}
  - {name: Snarl, class: raider, crew: 50, prow: plasma battery}
  - {name: Worry, class: raider}
  - {name: Yelp, class: raider}
