network:
  focus: [is_npc, acting, targeted]
  owners: {weapons: ships}
