"""What the audit and `balance` may change in void combat."""

from collections.abc import Iterator
from typing import Any

from ....rules.core.action_space import slug
from ....rules.text.wording import spoken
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
from ..rules.codes import (
    CREW,
    FIRST_ALLY,
    FIRST_NPC,
    MAX_POINTS,
    MAX_SHIPS,
    MAX_STAT,
    MAX_WEAPONS,
    EventKind,
    Fate,
    Phase,
    ShipClass,
    Side,
)
from .definition_schema import CLASS_CHOICE
from .designs import Shipyard
from .schema import StatsFile, TurnFile
from .ships import listed_ships, ship_names

_STATS = tuple(StatsFile.model_fields)
_NUMBERS = "hull", "shields", "armour", "turrets"
_REINFORCEMENTS = ShipClass.RAIDER, ShipClass.FRIGATE, ShipClass.LIGHT_CRUISER, ShipClass.CRUISER


def _ships(scenario: Scenario, side: int) -> list[Piece]:
    """The side's ships that still fight, with the players' own first."""
    ships = ships_of(scenario, side, listed_ships(scenario.file), ship_names(scenario.file))
    return [ship for ship in ships if ship.now.fate == Fate.FIGHTING]


def _stepped(ship: Piece, key: str, step: int) -> list[str]:
    """One of a ship's numbers moved by a step, keeping the damage that it has taken."""
    value = getattr(ship.design, key) + step
    if not (key == "hull") <= value <= MAX_POINTS:
        return []
    if key not in ("hull", "shields"):
        return [put(f"{ship.path}.{key}", value)]
    left = getattr(ship.now, key)
    # Shields that are down stay down.
    left = 0 if key == "shields" and not left else max(0, left + step)
    return puts(ship.path, **{key: value, f"{key}_left": left})


def _trained(scenario: Scenario, stat: str, step: int) -> list[str]:
    """A stat moved for the crew, and for each officer who has a value of their own."""
    players = scenario.file.players
    values = {"players.crew": scenario.start().setup.stats[CREW][_STATS.index(stat)]}
    for number, officer in enumerate(players.officers, 1):
        values[f"players.officers.{number}"] = getattr(officer, stat)
    return [
        put(f"{path}.{stat}", value + step)
        for path, value in values.items()
        if value is not None and abs(value + step) <= MAX_STAT
    ]


@listed
def _stats(scenario: Scenario, side: int) -> Iterator[Change]:
    ships = _ships(scenario, side)
    for key in _NUMBERS:
        yield for_all(f"+1 {title(key)}", (_stepped(ship, key, 1) for ship in ships))
    if side == Side.PLAYERS:
        for stat in _STATS:
            yield change(f"+1 {title(stat)}", *_trained(scenario, stat, 1))


@listed
def _changes(scenario: Scenario, side: int) -> Iterator[Change]:
    ships = _ships(scenario, side)
    yield from _roster_changes(scenario, side, ships)
    if side == Side.PLAYERS:
        yield from _crew_changes(scenario)
    for rank, ship in enumerate(ships[:1] if side == Side.PLAYERS else ends(ships, _size)):
        yield from _class_changes(scenario, ship)
        yield from damages(ship, "hull", ship.now.hull, ship.design.hull, 1)
        if rank == 0:
            yield from _refits(scenario, ship)


def _size(ship: Piece) -> int:
    return ship.design.hull


def _roster_changes(scenario: Scenario, side: int, ships: list[Piece]) -> Iterator[Change]:
    key, room, text = (
        ("allies", FIRST_NPC - FIRST_ALLY, "give the players an allied {}"),
        ("npc", MAX_SHIPS - FIRST_NPC, "add a {} to the NPC side"),
    )[side]
    if len(getattr(scenario.file, key)) < room:
        for each in _REINFORCEMENTS:
            yield change(text.format(spoken(each)), append(key, {"class": slug(each)}))
    if len(ships) > 1:
        yield from removals(scenario, [ship for ship in ships if ship.path != "players"], _size)


def _crew_changes(scenario: Scenario) -> Iterator[Change]:
    for step in (1, -1):
        verb = raise_or_lower(step)
        settings = (each for stat in _STATS for each in _trained(scenario, stat, step))
        yield change(f"{verb} all the crew's stats by 1", *settings)
        for stat in ("ballistic_skill", "willpower"):
            yield change(f"{verb} the crew's {title(stat)} by 1", *_trained(scenario, stat, step))


def _class_changes(scenario: Scenario, ship: Piece) -> Iterator[Change]:
    # An unnamed ship is called by its class, so what refers to it would lose it.
    if not ship.file.name and is_mentioned(ship.name, scenario.as_data()):
        return
    stock = dict.fromkeys((*_NUMBERS, "damage", "hull_left", "shields_left"))
    is_hurt = ship.now.hull < ship.design.hull or ship.now.shields < ship.design.shields
    own = CLASS_CHOICE.aliases.get(ship.file.ship_class, ship.file.ship_class)
    for each in neighbours(list(map(slug, ShipClass)), own):
        text = f"make {ship.name} {'an undamaged' if is_hurt else 'a'} {each.replace('-', ' ')}"
        yield change(text, *puts(ship.path, **{"class": each}, **stock))


def _refits(scenario: Scenario, ship: Piece) -> Iterator[Change]:
    for key, step in ("hull", 2), ("shields", 1), ("shields", -1), ("armour", 1), ("armour", -1):
        value = getattr(ship.design, key) + step
        yield refit(ship, title(key), step, value, _stepped(ship, key, step))
    weapons = [weapon.as_data() for weapon in Shipyard(scenario.file).weapons_of(ship.file)]
    for weapon in ("dorsal macrobattery", "dorsal lance"):
        if len(weapons) < MAX_WEAPONS and weapon not in weapons:
            settings = puts(ship.path, prow=None, weapons=[*weapons, weapon])
            yield change(f"give {ship.name} a {weapon}", *settings)


def _first(scenario: Scenario, side: int) -> Change | None:
    turn = scenario.file.turn
    if turn.model_copy(update={"phase": None}) != TurnFile():
        return None
    if turn.phase not in (None, Phase.PLAYERS, Phase.NPC):
        return None
    text = ("the players move first", "the NPC side moves first")[side]
    return change(text, put("turn.phase", slug(Side(side))))


def _duel(players: str, npc: str) -> dict[str, Any]:
    """One against one, the players win whatever they fly."""
    return {"game": "void", "players": {"class": players}, "npc": [{"class": npc}] * 3}


PARAMETERS = Parameters(
    stats=_stats,
    changes=_changes,
    first=_first,
    classes=Classes(
        [spoken(each) for each in ShipClass], "one players' ship against three NPCs", _duel
    ),
    moves={
        "fire": "bring fire into the void",
        "board": "board the enemy",
        "repel": "repel boarders",
        "thrusters": "fire thrusters",
        "brace": "brace for impact",
        "heading": "come to a new heading",
        "lock": "lock on target",
        "sweep": "make an augury sweep",
        "refit": "refit and reload",
        "repair": "order emergency repairs",
        "wide-turn": "make a wide turn",
        "inflict-critical": "inflict an optional Critical",
        "beachhead": "gain a beachhead",
        "ram": "ram",
        "restore-shields": "restore Shields",
        "restore-hull": "restore Hull",
        "undo-critical": "undo a Critical",
        "npc-fire": "fire an NPC's weapon",
        "turn": "turn an NPC ship",
        "circle": "circle the players",
        "send-boarders": "send boarders",
        "run-silent": "run silent",
        "warp": "jump to warp",
        "burn": "let a fire burn",
    },
    # The text's other rules that are rulings can be read two ways.
    rules={
        EventKind.SHOT: "a weapon hits",
        EventKind.SPLASH: "stray torpedoes roll against a second ship",
        EventKind.RAMMED: "a ship is rammed",
        EventKind.BURNED: "a fire burns the Hull",
        EventKind.BLAST: "a warp blast strikes a ship",
        EventKind.BRACED: "a brace negates a hit",
        EventKind.CONDITION: "an NPC or allied ship marks a condition",
        EventKind.CRITICAL: "the players suffer a Critical",
        EventKind.WEAPON_OFFLINE: "one of the players' weapons goes offline",
        EventKind.BRACE_HELD: "the players brace",
        EventKind.LOCK_HELD: "the players gain a lock",
        EventKind.FUEL_BURNED: "a manoeuvre depletes the fuel",
        EventKind.SWEPT: "an augury sweep succeeds",
        EventKind.REVEALED: "a hidden ship is revealed",
        EventKind.TURNED: "the players change heading",
        EventKind.SHIELDS_RESTORED: "Shields are restored",
        EventKind.NPC_REPAIR: "a silent ship attempts repairs",
        EventKind.BOARDERS_REPELLED: "boarders are driven off",
        EventKind.BOARDERS_STRIKE: "boarders inflict a Critical",
        EventKind.FLED: "a ship flees",
        EventKind.WARPED: "a ship jumps to warp",
        EventKind.HARD_MOVE: "the GM makes a hard move",
    },
)
