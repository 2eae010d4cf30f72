game: torpedo
name: Ace gunner
story: Once a round, Blue's master gunner turns a miss into a second chance.
house_rules:
  - when: {who: blue}
    then: {reroll: gunnery, misses: 1}
    times: 1
    each_round: true
