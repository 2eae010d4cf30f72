version: 2
game: void
name: the-full-bridge
story: A grand cruiser with twelve officers on her bridge is set upon by a pack of corsairs.
rulings: {moves_per_round: 3}
special_rules:
  - {name: armour-piercing, ignores_armour: 2}
weapons:
  - {name: Sunlance, like: lance, damage: 1d10+2, reach: augury}
  - {name: Siege battery, like: macrobattery, mount: broadside, special: [armour-piercing]}
  - {name: Rocket rack, like: macrobattery, damage: 1d10+3, special: [interceptable]}
classes:
  - name: Grand cruiser
    like: battlecruiser
    hull: 14
    damage: 1d10+1
    weapons: [Siege battery, dorsal Sunlance, {kind: torpedo, mount: prow, name: Long Goodbye}]
  - {name: Corsair, like: frigate, hull: 6, damage: 1d5+1, weapons: [dorsal Rocket rack]}
players:
  name: Patient Inheritance
  class: Grand cruiser
  crew: {weapon_skill: 1, ballistic_skill: 1, willpower: 1}
  officers:
    - {name: Captain Oru, agility: 3, fellowship: 3, willpower: 3}
    - {name: Commander Thale, ballistic_skill: 2, toughness: 3}
    - {name: Gunner Ibsen, ballistic_skill: 4}
    - {name: Pilot Sarn, agility: 4, strength: 3}
    - {name: Engineer Dovic, strength: 4, willpower: 4}
    - {name: Augur Lisle, perception: 4, intelligence: 3}
    - {name: Sergeant Brask, weapon_skill: 4}
    - {name: Navigator Quill, intelligence: 4}
    - {name: Purser Adair, fellowship: 4}
    - {name: Boatswain Rook, toughness: 4, weapon_skill: 2}
    - {name: Surgeon Maro, willpower: 3}
    - {name: Midshipman Pell, ballistic_skill: 3, toughness: 1}
npc:
  - {name: Red Harvest, class: Grand cruiser}
  - {name: Tollkeeper, class: cruiser, prow: Sunlance, bearing: port}
  - {name: Shrike, class: Corsair, range: artillery, bearing: port}
  - {name: Kestrel, class: Corsair, range: artillery, bearing: starboard}
  - {name: Merlin, class: Corsair, bearing: aft}
turn: {phase: npc}
