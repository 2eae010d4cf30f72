game: boarding
name: Venting
story: A breached compartment is losing its air. It is the Engine Room, unless you name another.
house_rules:
  - when: {in: the Engine Room, at: turn-end}
    then: {damage: 1}
