network:
  focus: [is_enemy, acting]
  pointed_only: [doors, spots]
steps: 45000000
self_play: {advantage_lambda: 0.88, margin_weight: 0.6, stages: 2, first_prior_weight: 0.005}
