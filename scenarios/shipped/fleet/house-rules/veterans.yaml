game: fleet
name: Veterans
story: Blue's crews have fought hull to hull before.
house_rules:
  - when: {who: blue}
    then: {modify: melee, extra_dice: 1}
