version: 2
game: torpedo
name: iron-prows
story: >-
  Three scrap-built brutes, all prow and no stern, bear down on a pair of gunships. If they live
  through the shelling, they will ram and board.
weapons:
  - {name: Thunderer, like: nova cannon}
special_rules:
  - {name: howling mob, boarding: 2}
classes:
  - name: brute
    like: cruiser
    points: 130
    hits: 10
    shields: 1
    turrets: 1
    rear_armour: 4
    torpedoes: 0
    leadership: 8
    guns: [prow battery 6@30, port battery 3@30, starboard battery 3@30]
    special: [howling mob, improved thrusters]
blue:
  - name: Adamant
    class: cruiser
    points: 200
    leadership: 9
    torpedoes: 0
    guns: [port battery 10@30, starboard battery 10@30, prow Thunderer]
    at: [80, 22]
  - {name: Resolute, class: cruiser, at: [100, 22]}
  - {name: Outrider, class: frigate, at: [90, 30]}
red:
  - {name: Big Tooth, class: brute, at: [78, 92]}
  - {name: Gristle, class: brute, at: [90, 90]}
  - {name: Knuckle, class: brute, at: [102, 92]}
