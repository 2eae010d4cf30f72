game: dance
name: Nebula
story: Glowing gas blinds the augurs, and only a ship that outflies its enemy can find it.
house_rules:
  - then: {forbid: lock-on}
  - when: {beyond: normal}
    then: {hide: true}
