network:
  focus: [is_enemy, acting, targeted]
  owners: {units: elements}
  pointed_only: [tactics, types, choice]
