# Fights so small that the solver can finish three rounds. Each `one_of` is drawn afresh.
# Two flotillas a side, with no Staff and a short Stress Gauge.
blue: &fleet
  stress_gauge: {one_of: [5, 6, 8]}
  cohesion: {one_of: [1, 2]}
  train: 0
  staff: []
  flag_officer: {flagship: {one_of: [frigate, cruiser, heavy]}, element: wing2, dice: 2}
  wing2: {one_of: [[], [1 frigate], [1 cruiser]]}
red: *fleet
