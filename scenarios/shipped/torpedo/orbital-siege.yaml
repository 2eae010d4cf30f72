version: 2
game: torpedo
name: orbital-siege
story: A raiding force must break a chain of torpedo platforms and the guardships behind them.
blue:
  - {name: Breaker, class: cruiser}
  - {name: Sapper, class: frigate}
  - {name: Petard, class: frigate}
red:
  - {name: Warden, class: cruiser, at: [90, 108]}
  - {name: Picket, class: light cruiser, at: [104, 108]}
  - {name: North Light, class: platform, at: [90, 92]}
  - {name: East Light, class: platform, at: [118, 84]}
  - {name: West Light, class: platform, at: [62, 84]}
