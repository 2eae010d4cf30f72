network:
  focus: [is_enemy, acting]
  pointed_only: [doors, spots, groups, weapons, counters, pending, deck]
steps: 80000000
self_play:
  advantage_lambda: 0.88
  margin_weight: 0.6
  scripted: 0.3
  stages: 2
  first_prior_weight: 0.005
  last_prior_weight: 0.0005
