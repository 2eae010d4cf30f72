network:
  focus: [is_enemy, firing, targeted]
  owners: {weapons: ships}
  pointed_only: [guns, bearings, shots]
