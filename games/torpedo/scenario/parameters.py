"""What the audit and `balance` may change in the torpedo run."""

from collections.abc import Iterator
from itertools import product
from typing import Any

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
from ..rules import codes
from ..rules.codes import CM, FLEET, EventKind, Fate, GunKind
from ..text.words import SIDE_NAMES
from .classes import Shipyard, listed_ships, ship_names, stock
from .designs import DesignFile
from .schema import TurnFile

_LADDER = "destroyer", "frigate", "cruiser", "battleship"
_LIMITS = {
    "hits": (1, codes.MAX_HITS),
    "shields": (0, codes.MAX_COUNT),
    "armour": (2, 6),
    "turrets": (0, codes.MAX_COUNT),
    "leadership": (2, 12),
    "torpedoes": (1, codes.MAX_STRENGTH),
}
_WORDS = {key: title(key) for key in _LIMITS} | {"torpedoes": "torpedo strength"}
_CREW = "torpedo", "leadership"  # which a ship keeps when its class is changed
_DUEL_POINTS = 175  # the least that a side brings


def _ships(scenario: Scenario, side: int) -> list[Piece]:
    ships = ships_of(scenario, side, listed_ships(scenario.file), ship_names(scenario.file))
    return [ship for ship in ships if ship.now.fate == Fate.FIGHTING]


def _size(ship: Piece) -> int:
    return ship.design.points


def _stepped(ship: Piece, key: str, step: int) -> list[str]:
    """One of a ship's numbers moved by a step, keeping the damage that it has taken."""
    before, (least, most) = getattr(ship.design, key), _LIMITS[key]
    if before < least or not least <= before + step <= most:
        return []
    if key == "hits":
        return puts(ship.path, hits=before + step, hits_left=ship.now.hits + step)
    if key == "armour":
        ends = {end: getattr(ship.design, end) for end in ("prow_armour", "rear_armour")}
        return puts(
            ship.path, armour=before + step, **{k: v for k, v in ends.items() if v != before}
        )
    return [put(f"{ship.path}.{key}", before + step)]


def _faster(ship: Piece) -> list[str]:
    speed = ship.design.speed / CM + 5
    return puts(ship.path, speed=speed) if 5 < speed <= codes.MAX_SPEED else []


def _rearmed(scenario: Scenario, ship: Piece, step: int) -> list[str]:
    """Nova cannons and bays stay as they are."""
    files, guns = Shipyard.of(scenario.file).stats(ship.file).guns or [], []
    for file, gun in zip(files, ship.design.guns, strict=False):
        strength = gun.strength + step * (gun.kind < GunKind.NOVA_CANNON)
        if not 1 <= strength <= codes.MAX_STRENGTH:
            return []
        guns.append(file.model_copy(update={"strength": strength}).as_data())
    can_change = any(gun.kind < GunKind.NOVA_CANNON for gun in ship.design.guns[: len(files)])
    return puts(ship.path, guns=guns) if can_change else []


@listed
def _stats(scenario: Scenario, side: int) -> Iterator[Change]:
    ships = _ships(scenario, side)
    for key, words in _WORDS.items():
        yield for_all(f"+1 {words}", (_stepped(ship, key, 1) for ship in ships))
    yield for_all("+1 gun strength", (_rearmed(scenario, ship, 1) for ship in ships))
    yield for_all("+5 cm Speed", map(_faster, ships))


@listed
def _changes(scenario: Scenario, side: int) -> Iterator[Change]:
    ships, key, name = _ships(scenario, side), scenario.sides[side], SIDE_NAMES[side]
    if len(getattr(scenario.file, key)) < FLEET:
        for each in _LADDER:
            text = f"add a {each} to {name}'s fleet"
            yield change(text, append(key, {"class": each}))
    if len(ships) > 1:
        yield from removals(scenario, ships, _size)
    for step in (1, -1):
        text = f"{raise_or_lower(step)} {name}'s Leadership by 1"
        yield for_all(text, (_stepped(ship, "leadership", step) for ship in ships))
    for rank, ship in enumerate(ends(ships, _size)):
        yield from _class_changes(scenario, ship)
        if rank == 0:
            yield from damages(ship, "hits", ship.now.hits, ship.design.hits, 1)
            yield from _refits(scenario, ship)


def _class_changes(scenario: Scenario, ship: Piece) -> Iterator[Change]:
    """Only for a whole ship that nothing refers to, as its weapons and its name may change."""
    is_worn = ship.file.criticals or ship.file.fired or ship.now.hits < ship.design.hits
    if is_worn or ship.file.squadron or is_mentioned(ship.name, scenario.as_data()):
        return
    usual = dict.fromkeys(
        [*(key for key in DesignFile.model_fields if key not in _CREW), "hits_left"]
    )
    for each in neighbours(_LADDER, Shipyard.of(scenario.file).stats(ship.file).name):
        settings = puts(ship.path, **{"class": each}, **usual)
        yield change(f"make {ship.name} a stock {each}", *settings)


def _refits(scenario: Scenario, ship: Piece) -> Iterator[Change]:
    for key, size in ("shields", 1), ("turrets", 1), ("torpedoes", 2):
        for step in (size, -size):
            value = getattr(ship.design, key) + step
            yield refit(ship, _WORDS[key], step, value, _stepped(ship, key, step))
    for step in (1, -1):
        text = f"{raise_or_lower(step)} the strength of {ship.name}'s guns by 1"
        yield change(text, *_rearmed(scenario, ship, step))


def _first(scenario: Scenario, side: int) -> Change | None:
    turn = scenario.file.turn
    is_opening = turn.model_copy(update={"side": None, "first": None}) == TurnFile()
    has_begun = any(ship.acted or ship.order for _, _, ship in listed_ships(scenario.file))
    if not is_opening or has_begun or turn.first not in (None, turn.side):
        return None
    settings = puts("turn", side=scenario.sides[side], first=None)
    return change(f"{SIDE_NAMES[side]} moves first", *settings)


def _duel(blue: str, red: str) -> dict[str, Any]:
    """The smallest fleets that come closest to equal points."""
    prices = [stock(each).points or 0 for each in (blue, red)]

    def misfit(counts: tuple[int, ...]) -> tuple[bool, float, int]:
        least, most = sorted(count * price for count, price in zip(counts, prices, strict=True))
        return least < _DUEL_POINTS, max(most / least, 1.05), most

    blues, reds = min(product(range(1, FLEET + 1), repeat=2), key=misfit)
    return {"game": "torpedo", "blue": [blue] * blues, "red": [red] * reds}


PARAMETERS = Parameters(
    stats=_stats,
    changes=_changes,
    first=_first,
    classes=Classes(list(_LADDER), "at nearly equal points", _duel),
    moves={
        "order/full-ahead": "Full Ahead",
        "order/new-heading": "New Heading",
        "order/retros": "Retros",
        "order/lock-on": "Lock On",
        "order/reload": "Reload",
        "move": "move straight ahead",
        "move/least": "move straight at the least speed",
        "move/most": "move straight at full speed",
        "move-and-turn": "turn",
        "fire": "fire guns at a ship",
        "intercept": "fire guns at torpedoes",
        "launch": "launch torpedoes",
        "launch/ahead": "launch torpedoes dead ahead",
        "steer/port-45": "steer boarding torpedoes to port",
        "steer/starboard-45": "steer boarding torpedoes to starboard",
        "brace": "brace for impact",
        "ram": "ram",
        "board": "board",
        "disengage": "disengage",
        "scramble/fighters": "launch fighters",
        "scramble/bombers": "launch bombers",
        "guard": "put fighters on patrol",
    },
    # The text calls a closing escort impossible to hit, which settles `six_always_hits`.
    rules={
        EventKind.ORDER_TESTED: "a ship tests for a special order",
        EventKind.SURGED: "a ship surges at full ahead",
        EventKind.DRIFTED: "a hulk drifts",
        EventKind.LEFT: "a ship leaves the table",
        EventKind.SHOT: "guns fire at a ship",
        EventKind.INTERCEPTED: "guns fire at torpedoes",
        EventKind.SHIELDED: "shields stop a hit",
        EventKind.CONTACT: "torpedoes reach a ship",
        EventKind.STRADDLED: "a salvo straddles two facings",
        EventKind.BRACE_TESTED: "a ship tries to brace",
        EventKind.TURRETS: "turrets fire on torpedoes",
        EventKind.TO_HIT: "torpedoes roll to hit",
        EventKind.PENETRATED: "torpedoes roll against Armour",
        EventKind.SAVED: "a braced ship rolls its saves",
        EventKind.RAIDED: "boarding torpedoes raid a ship",
        EventKind.CRITICAL: "a ship takes a critical hit",
        EventKind.DESTROYED: "a ship is destroyed",
        EventKind.WRECKED: "a capital ship is wrecked",
        EventKind.EXPLODED: "a ship explodes",
        EventKind.BLAST: "an explosion catches another ship",
        EventKind.MARKERS_MET: "two salvoes collide",
        EventKind.REPAIR_ROLLED: "a crew attempts repairs",
        EventKind.BURNED: "a fire burns",
        EventKind.PRIORITY_TESTED: "a ship tries to shoot past the nearest enemy",
        EventKind.SLOWED: "blast markers slow a ship",
        EventKind.RAMMED: "a ship rams another",
        EventKind.BOARDED: "a boarding action is fought",
        EventKind.DISENGAGE_TESTED: "a ship tries to disengage",
    },
)
