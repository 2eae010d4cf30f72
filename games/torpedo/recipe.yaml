network:
  focus: [own, acting, targeted]
  pointed_only: [runs, courses, sheets, guns, blast_markers]
steps: 100000000
self_play:
  batch: 8192
  advantage_lambda: 0.88
  margin_weight: 0.5
  scripted: 0.4
  stages: 2
  first_prior_weight: 0.005
  last_prior_weight: 0.0003
