"""What the audit and `balance` may change in void dancing."""

from collections.abc import Iterator
from itertools import chain
from typing import Any

from ....rules.core.action_space import slug
from ....scenarios.plugins.changes import (
    Piece,
    append,
    change,
    damages,
    ends,
    for_all,
    is_mentioned,
    listed,
    neighbours,
    put,
    puts,
    raise_or_lower,
    refit,
    removals,
    ships_of,
    title,
)
from ....scenarios.plugins.parameters import Change, Classes, Parameters
from ....scenarios.scenario import Scenario
from ....scenarios.schema.model import parse
from ..rules import codes
from ..rules.codes import MAX_WEAPONS, PER_SIDE, EventKind, Fate, ShipClass, Skill, Surprise
from ..text.words import spoken
from .crews import SKILLS
from .naming import listed_ships, names_in
from .outfits import Catalogues, Outfit
from .schema import ShipFile, TurnFile

_SIDES = "the players' side", "the NPC side"
# Each number's step, and its least and greatest value.
_NUMBERS = {
    "hull": (5, 1, codes.MAX_POINTS),
    "armour": (1, 0, codes.MAX_MODIFIER),
    "shields": (1, 0, codes.MAX_COUNT),
    "turrets": (1, 0, codes.MAX_COUNT),
    "speed": (1, 0, codes.MAX_SPEED),
    "manoeuvrability": (5, -codes.MAX_MODIFIER, codes.MAX_MODIFIER),
    "detection": (5, -codes.MAX_MODIFIER, codes.MAX_MODIFIER),
}
_SKILL_WORDS = {
    "pilot": "Pilot",
    "ballistic_skill": "Ballistic Skill",
    "tech_use": "Tech-Use",
    "command": "Command",
}


def _ships(scenario: Scenario, side: int) -> list[Piece]:
    ships = ships_of(scenario, side, listed_ships(scenario.file), names_in(scenario.file).ships)
    return [ship for ship in ships if ship.now.fate == Fate.FIGHTING]


def _size(ship: Piece) -> tuple[int, int]:
    return ship.design.ship_class, ship.design.hull


def _outfit(scenario: Scenario, ship: Piece) -> Outfit:
    return Catalogues(scenario.file).outfit(ship.file)


def _stepped(scenario: Scenario, ship: Piece, key: str, step: int) -> list[str]:
    """One of a ship's numbers moved by a step, keeping the damage that it has taken."""
    value, (_, least, most) = getattr(_outfit(scenario, ship).stats, key) + step, _NUMBERS[key]
    if not (least <= value <= most and least <= getattr(ship.design, key) + step <= most):
        return []
    if key == "hull":  # a crippled ship stays crippled
        return puts(ship.path, hull=value, hull_left=ship.now.hull and ship.now.hull + step)
    return [put(f"{ship.path}.{key}", value)]


def _trained(scenario: Scenario, ship: Piece, skill: str, step: int) -> list[str]:
    """The crew's skill moved, and that of any officer who is better."""
    number, bonus = SKILLS[skill], _outfit(scenario, ship).added(skill)
    ratings = {ship.path: ship.design.crew_skills[number]} | {
        f"{ship.path}.officers.{n + 1}": each.skills[number]
        for n, each in enumerate(ship.design.officers)
        if each.skills[number]
    }
    values = {path: rating - bonus + step for path, rating in ratings.items()}
    return [put(f"{path}.skills.{skill}", n) for path, n in values.items() if 1 <= n <= 100]


def _rated(scenario: Scenario, ship: Piece, step: int) -> list[str]:
    """The crew's rating moved, along with the skills that don't follow it."""
    value = ship.design.skills[Skill.CREW] - _outfit(scenario, ship).added("crew") + step
    if not 1 <= value <= 100:
        return []
    own = (_trained(scenario, ship, skill, step) for skill in ship.file.skills.as_data())
    return [put(f"{ship.path}.crew", value), *chain.from_iterable(own)]


def _longer_ranged(scenario: Scenario, ship: Piece) -> list[str]:
    mounted = _outfit(scenario, ship).weapons
    weapons = [
        each.file.model_copy(update={"range": reach and min(reach + 1, codes.MAX_POINTS)}).as_data()
        for each in mounted
        for reach in [each.stats.range]
    ]
    has_range = any(each.stats.range for each in mounted)
    return puts(ship.path, prow=None, weapons=weapons) if has_range else []


@listed
def _stats(scenario: Scenario, side: int) -> Iterator[Change]:
    ships = _ships(scenario, side)
    for key, (step, _, _) in _NUMBERS.items():
        yield for_all(
            f"+{step} {title(key)}", (_stepped(scenario, ship, key, step) for ship in ships)
        )
    for skill, words in _SKILL_WORDS.items():
        yield for_all(f"+5 {words}", (_trained(scenario, ship, skill, 5) for ship in ships))
    yield for_all("+1 weapon range", (_longer_ranged(scenario, ship) for ship in ships))


@listed
def _changes(scenario: Scenario, side: int) -> Iterator[Change]:
    ships, key = _ships(scenario, side), scenario.sides[side]
    if len(getattr(scenario.file, key)) < PER_SIDE:
        for each in list(ShipClass)[ShipClass.RAIDER :]:
            text = f"add a {spoken(each)} to {_SIDES[side]}"
            yield change(text, *_added(scenario, side, each))
    if len(ships) > 1:
        yield from removals(scenario, ships, _size)
        for step in (10, -10):
            text = f"{raise_or_lower(step)} every crew's rating on {_SIDES[side]} by 10"
            yield for_all(text, (_rated(scenario, ship, step) for ship in ships))
    for rank, ship in enumerate(ends(ships, _size)):
        yield from _class_changes(scenario, ship)
        for step in (5, -5) if rank else (10, 5, -5, -10):
            value = ship.design.skills[Skill.CREW] + step
            yield refit(ship, "crew rating", step, value, _rated(scenario, ship, step))
        if rank == 0:
            yield from damages(ship, "hull", ship.now.hull, ship.design.hull, 5)
            yield from _refits(scenario, ship)


def _added(scenario: Scenario, side: int, ship_class: ShipClass) -> Iterator[str]:
    """Where the order of play is settled, the newcomer goes last."""
    file, key, ship = scenario.file, scenario.sides[side], {"class": slug(ship_class)}
    yield append(key, ship)
    if file.turn.order:
        ships = [*getattr(file, key), parse(ShipFile, ship)]
        names = names_in(file.model_copy(update={key: ships})).ships
        yield append("turn.order", names[side * PER_SIDE + len(ships) - 1])


def _class_changes(scenario: Scenario, ship: Piece) -> Iterator[Change]:
    """A new hull brings its own weapons, so nothing may refer to the old ones."""
    file = ship.file
    is_worn = (
        file.out or file.destroyed or file.reloading or file.salvoes_left or file.squadrons_left
    )
    is_busy = scenario.file.turn.fired or scenario.file.turn.pending or scenario.file.turn.locked
    if is_worn or is_busy or ship.now.hull < ship.design.hull:
        return
    stock = dict.fromkeys((*_NUMBERS, "hull_left", "weapons", "prow", "components"))
    # An unnamed ship is called by its class, so what refers to it would lose it.
    if file.name or not is_mentioned(ship.name, scenario.as_data()):
        for each in neighbours(list(ShipClass), ship.design.ship_class):
            settings = puts(ship.path, **{"class": slug(each)}, **stock)
            yield change(f"make {ship.name} a stock {spoken(each)}", *settings)


def _refits(scenario: Scenario, ship: Piece) -> Iterator[Change]:
    for key, step in ("hull", 5), ("armour", 1), ("armour", -1), ("shields", 1):
        value = getattr(ship.design, key) + step
        yield refit(ship, title(key), step, value, _stepped(scenario, ship, key, step))
    weapons = [each.file for each in _outfit(scenario, ship).weapons]
    # A second weapon of one label would rename the first.
    if len(weapons) < MAX_WEAPONS and all(slug(each.mount) != "keel" for each in weapons):
        for weapon in ("keel macrocannon", "keel lance"):
            armament = [*(each.as_data() for each in weapons), weapon]
            settings = puts(ship.path, prow=None, weapons=armament)
            yield change(f"give {ship.name} a {weapon}", *settings)


def _first(scenario: Scenario, side: int) -> Change | None:
    """A file can give the order only once the ships have closed, which is after the volley."""
    if scenario.file.turn != TurnFile() or scenario.file.surprise != Surprise.NONE:
        return None
    order = [ship.name for each in (side, 1 - side) for ship in _ships(scenario, each)]
    text = f"{_SIDES[side]} wins the initiative, with no opening volley"
    return change(text, put("turn.order", order))


def _duel(players: str, npc: str) -> dict[str, Any]:
    # Lesser crews seldom get a macrocannon through Armour, and the fight runs to its limit.
    first, second = ([{"class": each, "crew": 60}] for each in (players, npc))
    return {"game": "dance", "players": first, "npc": second}


PARAMETERS = Parameters(
    stats=_stats,
    changes=_changes,
    first=_first,
    classes=Classes([spoken(each) for each in ShipClass], "one against one", _duel),
    moves={
        "lock-on": "lock on",
        "aid": "aid the engines",
        "flank-speed": "flank speed",
        "fight-fire": "fight a fire",
        "repair": "make repairs",
        "backs-into-it": "put their backs into it",
        "triage": "triage",
        "hold-fast": "hold fast",
        "disinformation": "spread disinformation",
        "repel-boarders": "prepare to repel boarders",
        "hit-and-run": "make a hit and run",
        "evade": "take evasive manoeuvres",
        "ram": "ram",
        "board": "board",
        "break-free": "break free of a boarding action",
        "engage": "engage",
        "run": "run, accepting fire",
        "slip-away": "slip away on an opposed test",
        "chase": "give chase",
        "bear": "bring arcs to bear without closing",
        "bear-short": "close to short range",
        "fire": "fire one weapon",
        "salvo": "merge batteries into a salvo",
        "knock-out/shields": "knock out the shields",
        "knock-out/sensors": "knock out the sensors",
    },
    # The text names several of these, such as the gang-up bonus, but gives none of their values.
    rules={
        EventKind.EXTENDED: "a crew attempts an extended action",
        EventKind.PILOTED: "pilots make an opposed test",
        EventKind.SHOT: "a weapon rolls to hit",
        EventKind.SHIELDED: "shields cancel a hit",
        EventKind.GUIDED: "torpedoes are guided",
        EventKind.TURRETS: "turrets fire on torpedoes or attack craft",
        EventKind.SHELL: "a nova cannon's shell bursts",
        EventKind.CRIPPLED: "a ship is crippled",
        EventKind.CRITICAL: "a ship takes a critical hit",
        EventKind.PART_LOST: "a component is knocked out",
        EventKind.FIRE_SPREADS: "a fire spreads",
        EventKind.WRECKED: "a ship is wrecked",
        EventKind.SURRENDERED: "a crew surrenders",
        EventKind.CAUGHT: "an explosion threatens another ship",
        EventKind.EVADED: "a pilot tries to steer out of an explosion",
        EventKind.DISENGAGED: "a ship tries to disengage",
        EventKind.CHASED: "a stern chase is run",
        EventKind.STRAINED: "flank speed cripples the engines",
        EventKind.DISABLED: "thrusters or engines take the worse result",
        EventKind.THRESHOLD: "Morale or Population falls to a threshold",
        EventKind.BOARDING: "crews fight a boarding action",
        EventKind.RAIDED: "a raiding party fights",
        EventKind.VOLLEY_LOST: "a side with surprise gives up its opening volley",
    },
)
