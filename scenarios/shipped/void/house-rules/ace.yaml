game: void
name: Ace gunner
story: The players' gunner seldom misses twice.
house_rules:
  - when: {who: players}
    then: {reroll: fire}
    times: 1
    each_round: true
