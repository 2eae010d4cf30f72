game: torpedo
name: Nebula
story: Glowing gas blinds the augurs.
house_rules:
  - then: {forbid: lock-on}
  - when: {beyond: 20 cm}
    then: {hide: true}
