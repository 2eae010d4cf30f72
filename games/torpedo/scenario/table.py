"""The torpedo run at the GM's table: ships in any order, and phases out of turn."""

from collections.abc import Iterator
from typing import Any

from ....scenarios.editing.forms import long_form
from ....scenarios.files.documents import Place
from ....scenarios.plugins.table_kit import Call, Data, TableKit, in_mid_round, without
from ....scenarios.scenario import Scenario
from ..rules.codes import FLEET, Fate, Phase, Step
from ..text.words import SIDE_NAMES
from .classes import CLASSES, SPECIAL_RULES, WEAPONS, ship_names
from .ships import STATUS

_KEYS = "blue", "red"
_PHASES = "movement", "shooting", "ordnance", "end"
_IN_A_PHASE = (
    "acted", "fired", "order", "priority", "silent", "disengaging", "alongside", "follows", "surge",
    "turrets_on", "fought",
)  # fmt: skip


def _in_another_order(scenario: Scenario, data: Data) -> Iterator[Call]:
    state, names = scenario.start().state, ship_names(scenario.file)
    if state.task.step not in (Step.HELM, Step.FIRE, Step.LAUNCH):
        return
    key, first = _KEYS[state.side], state.side * FLEET
    verb = "moves" if state.phase == Phase.MOVEMENT else "shoots"
    for n, ship in enumerate(ships := data[key]):
        if first + n != state.task.ship and state.ships[first + n].fate == Fate.FIGHTING:
            fresh = [*ships[:n], without(ship, "acted", "fired"), *ships[n + 1 :]]
            text = f"{names[first + n]} {verb} {'again' if ship.get('acted') else 'next'}"
            turn = data["turn"] | {"chosen": names[first + n]}
            yield Call("Out of order", text, data | {key: fresh, "turn": turn})


def _calls(scenario: Scenario) -> Iterator[Call]:
    data, state = long_form(scenario.file), scenario.start().state
    if state.task.step in (Step.GUNNERY, Step.INTERCEPT, Step.INTERCEPT_WAVE):
        missed = data | {"turn": without(data["turn"], "pending")}
        yield Call("Now", "They missed: the shot does nothing", missed, "They missed")
    yield from _in_another_order(scenario, data)
    rested = {key: [without(ship, *_IN_A_PHASE) for ship in data[key]] for key in _KEYS}
    markers = [
        without(each, "progress", "travelled", "turned", "tested")
        for each in data.get("markers", [])
    ]
    rested["waves"] = [without(each, "moved", "tested", "saved") for each in data.get("waves", [])]
    for side, name in enumerate(SIDE_NAMES):
        for phase in _PHASES:
            turn = {"round": state.round_number, "side": _KEYS[side], "first": _KEYS[state.first]}
            skipped = data | rested | {"markers": markers, "turn": turn | {"phase": phase}}
            yield Call("Skip to", f"{name}'s {phase} phase", in_mid_round(skipped))


def _meant(scenario: Scenario, place: Place, amount: int) -> dict[Place, Any] | None:
    """A ship with no Hits is destroyed, which ends any attack by it or on it."""
    if place[2:] != ("hits_left",) or amount:
        return None
    ship = without(long_form(scenario.file)[place[0]][place[1]], *STATUS)
    changes: dict[Place, Any] = {place[:2]: without(ship, "criticals") | {"fate": "destroyed"}}
    name = ship_names(scenario.file)[_KEYS.index(place[0]) * FLEET + int(place[1])]
    if (due := scenario.file.turn.pending) and name in (due.ship, due.target):
        changes["turn", "pending"] = None
    return changes


def _blank() -> Data:
    return {"game": "torpedo", "blue": [{"class": "cruiser"}], "red": [{"class": "cruiser"}]}


_RARE = (
    "turn_after radius stationary acted fired shields_used failed_brace blast spares progress "
    "travelled turned crossed_by crossed orders_over battleship on_orders grappled fought "
    "alongside silent follows surge priority turrets_on damage shell critical_roll hazard tested "
    "raid_bonus saved downed attacking chosen fresh_blasts spare_hits left_by launched_by"
)
_WORDS = {
    key: [each.name for each in catalogue.stock]
    for key, catalogue in {"class": CLASSES, "kind": WEAPONS, "special": SPECIAL_RULES}.items()
}
KIT = TableKit(_blank, _calls, _WORDS, meant=_meant, rare=_RARE)
