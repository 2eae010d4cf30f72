game: torpedo
name: Solar flare
story: The star's fury keeps one of every ship's shields down.
house_rules:
  - then: {change: shields, by: -1}
