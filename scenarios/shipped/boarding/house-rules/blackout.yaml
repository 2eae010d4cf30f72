game: boarding
name: Blackout
story: The lights have failed, and lamps reach only so far.
house_rules:
  - when: {beyond: 6}
    then: {modify: hit, by: -1}
  - when: {beyond: 18}
    then: {hide: true}
