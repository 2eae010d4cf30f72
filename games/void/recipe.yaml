network:
  focus: [is_npc, acting, targeted]
  owners: {weapons: ships}
  pointed_only: [steps]
steps: 170000000
self_play:
  batch: 8192
  learning_rate: 0.006
  scripted: 0.6
  searched: 0.1
  repeated: 0.5
  first_prior_weight: 0.06
  last_prior_weight: 0.0003
