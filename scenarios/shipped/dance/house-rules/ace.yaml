game: dance
name: Ace gunner
story: The players' best gunner seldom misses twice.
house_rules:
  - when: {who: players}
    then: {reroll: hit}
    times: 1
    each_round: true
