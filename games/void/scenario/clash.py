"""A clash in a fleet action, as a void combat, and what comes of it."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any

from ....rules.core import Position
from ....rules.text.wording import counted
from ....scenarios.files.documents import FieldError
from ....scenarios.files.spelling import loose_key
from ....scenarios.plugins.handover import (
    ClashFacts,
    ClashOutcome,
    Plain,
    ShipState,
    TakeOver,
    Warship,
)
from ....scenarios.schema.model import parse
from ....scenarios.schema.naming import spare_name
from ..rules.codes import FIRST_NPC, MAX_SHIPS, PLAYER, Ending, Fate
from ..rules.damage import criticals_marked
from .build import build, names_in
from .capture import capture
from .schema import PlayersFile, VoidFile

_KEPT = "players", "classes", "weapons", "special_rules", "rulings"
_HOLDS = "brace", "lock", "sweep_bonus", "boarders", "rounds_clear"
_ROUNDS = 3
_BEARINGS = "fore", "port", "starboard"


def _alone(data: Mapping[str, Any]) -> Plain:
    return {"game": "void", **data, "npc": [{"name": "The other ship", "class": "frigate"}]}


def _kept_of(file: VoidFile) -> Plain:
    return {key: each for key, each in file.as_data().items() if key in _KEPT}


def _check(data: Any, read: Callable[[Plain], Any] = lambda data: parse(VoidFile, data)) -> Plain:
    """The players' ship by herself, or under 'players' with her definitions beside her."""
    is_bare = not (isinstance(data, Mapping) and "players" in map(loose_key, data))
    for key in () if is_bare else data:
        if loose_key(key) not in map(loose_key, _KEPT):
            raise FieldError((key,), f"isn't a key here. Choose from: {', '.join(_KEPT)}.")
    try:
        build(file := read(_alone({"players": data} if is_bare else data)))
    except FieldError as error:
        raise FieldError(error.place[is_bare:], str(error)) from None
    return _kept_of(file)


def _entry(ship: Warship) -> Plain:
    return {"name": ship.name, "class": ship.ship_class} | (
        {"prow": "lance"} if ship.has_lance else {}
    )


def _opening(clash: ClashFacts) -> tuple[VoidFile, list[int], list[int]]:
    """With the index of each side's ships. Too many are cut down in proportion."""
    share = min(1, FIRST_NPC / len(clash.ours), (MAX_SHIPS - FIRST_NPC) / len(clash.theirs))
    ours, theirs = (n[: max(1, round(len(n) * share))] for n in (clash.ours, clash.theirs))
    players = clash.ship.get("players") or _entry(ours[0])
    players = {"name": ours[0].name} | players | {"brace": int(clash.is_defending)}
    others = [
        _entry(each) | {"name": spare_name(each.name, [str(players["name"])])}
        for each in (*ours[1:], *theirs)
    ]
    reach, spare = "boarding" if clash.is_charge else "artillery", len(clash.ours) - len(ours)
    spare += len(clash.theirs) - len(theirs)
    left_out = f" It leaves out {counted(spare, 'unit')}." * bool(spare)
    data = clash.ship | {
        "game": "void",
        "name": clash.name,
        "story": f"{clash.story}{left_out} Only its damage counts there, and not who wins.",
        "rulings": {"round_limit": _ROUNDS} | clash.ship.get("rulings", {}),
        "players": players,
        "allies": others[: len(ours) - 1],
        "npc": [
            each | {"range": reach, "bearing": _BEARINGS[number % len(_BEARINGS)]}
            for number, each in enumerate(others[len(ours) - 1 :])
        ],
        "turn": {"phase": "npc"} if clash.enemy_strikes else {},
    }
    designs = build(parse(VoidFile, data)).setup.designs
    indexes = list(range(len(ours))), list(range(FIRST_NPC, FIRST_NPC + len(theirs)))
    entries = players, *data["allies"], *data["npc"]
    for entry, ship, index in zip(
        entries, (*ours, *theirs), (*indexes[0], *indexes[1]), strict=True
    ):
        if ship.is_damaged:
            half = designs[index].hull // 2
            entry["hull_left"] = min(half, entry.get("hull_left", half))
    return parse(VoidFile, data), *indexes


def _scenario(clash: ClashFacts, without: Sequence[str], random: Random) -> Plain:
    return _opening(clash)[0].as_data()


def _is_taken(position: Position, index: int) -> bool:
    state = position.state
    is_boarded = state.ending == Ending.BEACHHEAD_WON and index == (state.boarded or FIRST_NPC)
    return is_boarded or state.ships[index].fate == Fate.CAPTURED


def _harm(position: Position, index: int) -> ShipState:
    state, ship = position.state, position.state.ships[index]
    marked = criticals_marked(state.command) if index == PLAYER else 0
    is_sunk = state.ending == Ending.SHIP_LOST if index == PLAYER else ship.fate == Fate.DESTROYED
    if is_sunk or _is_taken(position, index):
        return ShipState.LOST
    if ship.disarmed or ship.drifting or ship.fate == Fate.WARPED or (marked > 1 and not ship.hull):
        return ShipState.CRIPPLED
    is_holed = 2 * ship.hull <= position.setup.designs[index].hull
    return ShipState.DAMAGED if is_holed or marked or ship.fate == Fate.FLED else ShipState.SOUND


def _outcome(clash: ClashFacts, file: VoidFile, ended: Position) -> ClashOutcome:
    """Ships are found by name, so one that the GM took out is unharmed."""
    opening, ours, theirs = _opening(clash)
    began, names, now = build(opening), names_in(opening).ships, names_in(file).ships
    found = {n: now.index(name) for n, name in enumerate(names) if name and name in now}
    found[PLAYER] = PLAYER

    def worse(indexes: list[int]) -> dict[int, ShipState]:
        return {
            number: harm
            for number, index in enumerate(indexes)
            if index in found and (harm := _harm(ended, found[index])) > _harm(began, index)
        }

    players = capture(file, ended).players.model_copy(update=PlayersFile.defaults(*_HOLDS))
    kept = file.model_copy(
        update={"players": players, "rulings": VoidFile.defaults("rulings")["rulings"]}
    )
    ship = _kept_of(kept) | {key: clash.ship[key] for key in clash.ship.keys() & {"rulings"}}
    hull = f"{ended.state.ships[PLAYER].hull} of {ended.setup.designs[PLAYER].hull} Hull"
    marked = criticals_marked(ended.state.command)
    state = f"comes out of it with {hull}" + f" and {counted(marked, 'Critical')}" * bool(marked)
    state = "is lost" if _harm(ended, PLAYER) == ShipState.LOST else state
    taken = (
        n for n, index in enumerate(theirs) if index in found and _is_taken(ended, found[index])
    )
    return ClashOutcome(
        ship, f"{now[PLAYER]} {state}.", worse(ours), worse(theirs), frozenset(taken)
    )


TAKE_OVER = TakeOver(_scenario, _outcome, _check, check_with=_check)
