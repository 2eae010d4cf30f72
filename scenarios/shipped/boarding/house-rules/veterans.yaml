game: boarding
name: Veterans
story: The boarders have fought hand to hand in a dozen ships.
house_rules:
  - when: {who: attacker}
    then: {modify: melee, extra_dice: 1}
