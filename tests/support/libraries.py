"""A small library with something for every game, and fights that use it."""

from voidmind.scenarios import game_entry, load
from voidmind.scenarios.files.yaml_text import to_yaml

NAVY = """\
# The sector's fleet.
library: Navy
version: 2
void:
  special_rules:
    - {name: Searing, ignores_armour: 3}
    - {name: Spare, runs_on: true}
  weapons:
    - {name: Sunlance, like: lance, damage: 1d10+2, special: [Searing]}  # rare
    - {name: Broadside cannon, kind: macrobattery, damage: 2d5}
  classes:
    - {name: Old Lunar, like: cruiser, hull: 13, weapons: [prow Sunlance, Broadside cannon]}
    - {name: Lunar, like: Old Lunar, armour: 3}
    - {name: Barge, hull: 4, damage: 1d5}
  officers:
    - {name: Helm, agility: 4}
  ships:
    - {name: Agrippa, class: Lunar, crew: {strength: 2}, officers: [{use: Helm}]}
  house_rules:
    - {name: Storm, when: {at: round-end}, then: {damage: 1}}
    - {name: Storm, when: {at: round-start, who: [Agrippa]}, then: {damage: 2}}
dance:
  qualities: [{name: Keen, accuracy: 10}]
  components: [{name: Plating, armour: 2}]
  weapons: [{name: Sunlance, type: lance, qualities: [Keen]}]
  classes: [{name: Lunar, type: cruiser, weapons: [prow Sunlance], components: [Plating]}]
  officers: [{name: Helm, skills: {pilot: 60}}]
  ships: [{name: Agrippa, class: Lunar, officers: [{use: Helm}]}]
torpedo:
  special_rules: [{name: Drilled, gunnery: 1}]
  weapons: [{name: Long lance, like: lance, range: 60}]
  classes:
    - {name: Old Lunar, like: cruiser, prow_armour: 6, guns: [port Long lance 2]}
    - {name: Lunar, like: Old Lunar, armour: 4, special: [Drilled]}
  ships: [{name: Agrippa, class: Lunar, leadership: 9}]
boarding:
  special_rules: [{name: Hardy, feel_no_pain: 5}]
  weapons:
    - {name: Slugger, range: 12, strength: 3, alternative: [Scatter]}
    - {name: Scatter, range: 6, strength: 2, alternative: [Slugger]}
  melee_weapons: [{name: Cutlass, strength_bonus: 1}]
  profiles: [{name: Armsman, weapons: [Slugger], rules: [Hardy]}]
  units: [{name: Watch, models: "8 Armsman, 1 Armsman with Cutlass"}]
fleet:
  unit_types: [{name: Carrier, like: heavy, ew: 2}]
  tactics: [{name: Cross the T, effect: attack, amount: 5, difficulty: 3}]
  officers: [{name: Admiral, dice: 7, flagship: Carrier}]
  fleets:
    - {name: First Fleet, flag_officer: {use: Admiral, element: wing1}, wing1: [2 Carriers]}
"""


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(content if isinstance(content, str) else to_yaml(content))
    return path


def small_fight(game, **keys):
    return {"game": game} | game_entry(game).library.forces | keys


def loaded(folder, game, libraries=("navy.yaml",), **keys):
    data = small_fight(game, libraries=list(libraries), **keys)
    return load(write(folder / "fight.yaml", data))
