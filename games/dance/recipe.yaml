network:
  focus: [is_enemy, firing, targeted]
  owners: {weapons: ships}
  pointed_only: [guns, bearings, shots, details, officers]
steps: 40000000
self_play: {searched: 0.3, first_prior_weight: 0.008, last_prior_weight: 0.0007}
