network:
  focus: [is_enemy, acting]
  pointed_only: [doors, spots]
