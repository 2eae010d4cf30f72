version: 2
game: void
name: borrowed-thunder
story: A privateer with a stolen siege gun has eight rounds to break the guard of a prison moon.
rulings: {round_limit: 8}
special_rules:
  - {name: ion, drains_shields: 2}
  - {name: guided, like: ignores turrets}
weapons:
  - {name: Siege gun, like: macrobattery, damage: 2d10+2, special: [must reload, runs on]}
  - {name: Arc battery, like: macrobattery, damage: 1d5-1, special: [ion]}
  - {name: Seeker salvo, like: torpedo, damage: 1d5+2, special: [guided]}
classes:
  - name: Monitor
    size: cruiser
    hull: 9
    shields: 3
    armour: 3
    turrets: 2
    damage: 1d5+2
    weapons: [dorsal macrobattery, prow Seeker salvo]
  - {name: Picket, like: raider, weapons: [dorsal Arc battery, prow lance]}
players:
  name: Borrowed Thunder
  class: battlecruiser
  weapons: [prow Siege gun, broadside macrobattery, dorsal Arc battery]
  officers:
    - {name: Captain Venn, agility: 3, willpower: 3}
    - {name: Gunner Hale, ballistic_skill: 4}
    - {name: Loader Tam, fellowship: 5}
npc:
  - {name: Warden, class: Monitor, range: artillery}
  - {name: Turnkey, class: Monitor, range: beyond}
  - {name: Whistle, class: Picket, bearing: port}
  - {name: Watchdog, class: Picket, bearing: starboard}
