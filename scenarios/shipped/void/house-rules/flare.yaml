game: void
name: Solar flare
story: The star's fury wears down every ship's Shields.
house_rules:
  - when: {at: round-start}
    then: {change: shields, by: -1}
