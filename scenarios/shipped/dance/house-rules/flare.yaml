game: dance
name: Solar flare
story: Shields recover every round, and every round the star's fury burns one away again.
house_rules:
  - then: {change: shields, by: -1}
