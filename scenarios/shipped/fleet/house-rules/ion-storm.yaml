game: fleet
name: Ion storm
story: Static blinds the scouts and spoils long-range fire.
house_rules:
  - then: {modify: [initiative, barrage], by: -2}
