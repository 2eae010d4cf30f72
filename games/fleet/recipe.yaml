network:
  focus: [is_enemy, acting, targeted]
  owners: {units: elements}
  pointed_only: [tactics, types, choice, melees]
steps: 50000000
self_play: {first_prior_weight: 0.005}
