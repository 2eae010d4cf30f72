game: void
name: Nebula
story: Glowing gas blinds the augurs.
house_rules:
  - then: {forbid: lock}
  - when: {beyond: artillery}
    then: {hide: true}
