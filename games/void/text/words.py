"""The game's own words for its codes, and the names in one scenario."""

from collections.abc import Mapping
from dataclasses import dataclass

from ..rules.codes import (
    CREW,
    FIRST_ALLY,
    FIRST_NPC,
    PLAYER,
    Aspect,
    Bearing,
    Condition,
    Cover,
    Critical,
    Ending,
    HeadingChange,
    Move,
    Range,
    WeaponKind,
)
from ..rules.records import Setup

MOVES = {
    Move.BOARD: "fight in a boarding action",
    Move.FIRE: "bring fire into the void",
    Move.THRUSTERS: "fire thrusters",
    Move.BRACE: "brace for impact",
    Move.HEADING: "come to a new heading",
    Move.LOCK: "lock on target",
    Move.SWEEP: "make an augury sweep",
    Move.REFIT: "refit and reload",
    Move.REPAIR: "order emergency repairs",
}
STAT_NAMES = {
    Move.BOARD: "Weapon Skill",
    Move.FIRE: "Ballistic Skill",
    Move.THRUSTERS: "Strength",
    Move.BRACE: "Toughness",
    Move.HEADING: "Agility",
    Move.LOCK: "Intelligence",
    Move.SWEEP: "Perception",
    Move.REFIT: "Fellowship",
    Move.REPAIR: "Willpower",
}
CRITICAL_NAMES = {
    Critical.SHIELD_GENERATOR: "shield generator offline",
    Critical.ENGINARIUM: "enginarium damaged",
    Critical.THRUSTERS: "thrusters disabled",
    Critical.BRIDGE: "bridge destroyed",
    Critical.FIRE: "fire aboard",
    Critical.AUGURY: "augury array disabled",
    Critical.CREW: "crew in disarray",
}
CRITICAL_EFFECTS = {
    Critical.SHIELD_GENERATOR: "Shields drop to 0 and stay there",
    Critical.ENGINARIUM: "they can't turn",
    Critical.THRUSTERS: "they make no headway, turn poorly and can't fire thrusters",
    Critical.BRIDGE: "-1 to all their moves",
    Critical.FIRE: "a hard move can burn 1d5 Hull",
    Critical.AUGURY: "they are blind beyond boarding range, and can't lock on or sweep",
    Critical.CREW: "no boarding, bracing or reloading",
}
CONDITION_NAMES = {
    Condition.SHIELDS: "shields disabled",
    Condition.WEAPONS: "weapon systems offline",
    Condition.ENGINARIUM: "enginarium damaged",
    Condition.MELTDOWN: "core meltdown",
}
RANGES = {
    Range.BOARDING: "at boarding range",
    Range.ARTILLERY: "at artillery range",
    Range.AUGURY: "at augury range",
    Range.BEYOND: "beyond augury range",
}
BEARINGS = {
    Bearing.FORE: "dead ahead",
    Bearing.STARBOARD: "to starboard",
    Bearing.AFT: "astern",
    Bearing.PORT: "to port",
}
ASPECTS = {Aspect.CLOSING: "closing", Aspect.PARALLEL: "parallel", Aspect.AWAY: "moving away"}
TURNS = {
    HeadingChange.STARBOARD: "to starboard",
    HeadingChange.ABOUT: "about",
    HeadingChange.PORT: "to port",
}
COVERS = {
    Cover.SILENT: "running silent",
    Cover.GAS_CLOUD: "in a gas cloud",
    Cover.METEOR_SWARM: "in a meteor swarm",
    Cover.DEBRIS: "among debris",
}
SHOTS = {
    WeaponKind.MACROBATTERY: "macrobattery",
    WeaponKind.LANCE: "lance",
    WeaponKind.TORPEDO: "torpedoes",
    WeaponKind.HANGAR: "squadron",
}
ENDINGS = {
    Ending.SHIP_LOST: "The players' ship is lost. The NPC side wins.",
    Ending.ENEMY_BEATEN: "The enemy is beaten. The players win.",
    Ending.ENEMY_HELD: "Time is up, and the enemy still holds the field. The NPC side wins.",
    Ending.ESCAPED: "The players have shaken off the pursuit, and win.",
    Ending.CORNERED: "Time is up, and the players never broke free. The NPC side wins.",
    Ending.SURVIVED: "The players have held out, and win.",
    Ending.QUARRY_CAUGHT: "The quarry is caught. The players win.",
    Ending.QUARRY_LOST: "The quarry has got away. The NPC side wins.",
    Ending.BEACHHEAD_WON: "The boarders take the enemy ship. The players win.",
    Ending.BEACHHEAD_LOST: "The boarders are cut down. The NPC side wins.",
}
# In a fight with goals, their points say who wins.
_CAUSES = {
    Ending.SHIP_LOST: "The players' ship is lost.",
    Ending.ENEMY_BEATEN: "The enemy is beaten.",
    Ending.ESCAPED: "The players have shaken off the pursuit.",
    Ending.BEACHHEAD_LOST: "The boarders are cut down.",
}


def ending(setup: Setup, how: Ending) -> str:
    return _CAUSES.get(how, "") if setup.mission.goal_count else ENDINGS[how]


@dataclass(frozen=True)
class WeaponName:
    label: str  # such as "prow lance", "prow Sunlance 2" or a name of its own
    is_stock: bool  # the label is only its mount and kind
    special: tuple[str, ...]  # the names of its special rules

    def with_torpedo_as(self, words: str) -> str:
        return self.label.replace("torpedo", words) if self.is_stock else self.label


@dataclass(frozen=True)
class Names:
    ships: tuple[str, ...]  # by index, with "" for an unused place
    officers: tuple[str, ...]
    fallen: tuple[str, ...]  # the officers who no longer count among those
    npc_tags: tuple[str, ...]
    classes: Mapping[int, str]  # by ship
    weapons: Mapping[int, tuple[WeaponName, ...]]  # likewise

    def weapon_labels(self, ship: int) -> list[str]:
        return [each.label for each in self.weapons[ship]]

    def tag(self, index: int) -> str:
        """What stands for a ship in a picture."""
        if index >= FIRST_NPC:
            return self.npc_tags[index - FIRST_NPC]
        return "P" if index == PLAYER else f"A{index - FIRST_ALLY + 1}"

    def officer(self, index: int) -> str:
        return "The crew" if index == CREW else self.officers[index]


def _kind_and_name(
    setup: Setup, names: Names, ship: int, weapon: int
) -> tuple[WeaponKind, WeaponName]:
    return setup.designs[ship].weapons[weapon].kind, names.weapons[ship][weapon]


def shot_from(setup: Setup, names: Names, ship: int, weapon: int) -> str:
    """Such as "its prow lance", or "a squadron from its hangar"."""
    kind, name = _kind_and_name(setup, names, ship, weapon)
    squadron = "a squadron from " if kind == WeaponKind.HANGAR else ""
    return f"{squadron}its {name.with_torpedo_as('torpedoes')}"


def firing(setup: Setup, names: Names, ship: int, weapon: int) -> str:
    """Such as "fires its prow lance"."""
    kind, _ = _kind_and_name(setup, names, ship, weapon)
    verb = "launches" if kind in (WeaponKind.TORPEDO, WeaponKind.HANGAR) else "fires"
    return f"{verb} {shot_from(setup, names, ship, weapon)}"


def reloading(setup: Setup, names: Names, weapon: int) -> str:
    kind, name = _kind_and_name(setup, names, PLAYER, weapon)
    if kind != WeaponKind.HANGAR:
        return f"Reload the {name.with_torpedo_as('torpedo tube')}"
    where = f" in {name.label}" if name.is_stock else f" in the {name.label}"
    return "Prepare a new squadron" + ("" if name.label == "hangar" else where)
