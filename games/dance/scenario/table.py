"""Void dancing at the GM's table: turns out of order."""

from collections.abc import Iterator
from typing import Any

from ....scenarios.editing.forms import long_form
from ....scenarios.files.documents import Place
from ....scenarios.plugins.table_kit import Call, Data, TableKit, in_mid_round, jumped, without
from ....scenarios.scenario import Scenario
from ..rules.codes import PER_SIDE, Fate
from ..rules.ships import is_grappled
from .hulls import CLASSES, COMPONENTS
from .naming import listed_ships, names_in
from .weapons import QUALITIES, WEAPONS

_OUTLAST_A_TURN = "period", "round", "volley_lost", "order", "ship"


def _calls(scenario: Scenario) -> Iterator[Call]:
    data = in_mid_round(long_form(scenario.file))
    turn, state = scenario.file.turn, scenario.start().state
    names, now = names_in(scenario.file).ships, {"round": state.round_number}
    afloat = [name for n, name in enumerate(names) if state.ships[n].fate == Fate.FIGHTING]
    if turn.order:
        current, kept = turn.order.index(turn.ship), now | {"order": turn.order}
        for place, name in enumerate(turn.order):
            if name in afloat and place != current:
                ahead = now | {"order": jumped(turn.order, place, current), "ship": name}
                text = f"{name} takes a turn now, and stays ahead of {turn.ship} in the order"
                yield Call("Out of turn", text, data | {"turn": ahead})
        again, ended = kept | {"ship": turn.ship}, kept | {"ship": turn.ship, "phase": "ended"}
        yield Call("Now", f"{turn.ship} starts its turn again", data | {"turn": again})
        yield Call("Now", f"{turn.ship} ends its turn", data | {"turn": ended})
    sides = {key: [without(each, "volley_lost") for each in data[key]] for key in scenario.sides}
    yield Call("Skip to", "Rolling for initiative", data | sides | {"turn": now})


def _meant(scenario: Scenario, place: Place, amount: int) -> dict[Place, Any] | None:
    """A crew with no Morale surrenders, which ends its ship's turn or any engagement with it."""
    if place[2:] != ("morale",) or amount:
        return None
    index = scenario.sides.index(place[0]) * PER_SIDE + int(place[1])
    name, ship = names_in(scenario.file).ships[index], scenario.start().state.ships[index]
    released = {
        (*where, key): None
        for other, where, _ in listed_ships(scenario.file)
        for key in ("boarding", "faltered")
        if is_grappled(ship) and other == ship.grappled_with
    }
    turn: Data = long_form(scenario.file.turn)
    if name == turn.get("ship"):
        turn = {key: turn[key] for key in _OUTLAST_A_TURN if key in turn} | {"phase": "ended"}
    elif name == turn.get("pending", {}).get("target") or (
        released and turn.get("pending", {}).get("step") == "break-roll"
    ):
        del turn["pending"]
    turn["engaged"] = [each for each in turn.get("engaged", []) if each["target"] != name]
    turn["waiting"] = [each for each in turn.get("waiting", []) if each != name]
    return {(*place[:2], "fate"): "surrendered", ("turn",): turn} | released


def _blank() -> Data:
    return {"game": "dance", "players": [{"class": "frigate"}], "npc": [{"class": "raider"}]}


_RARE = (
    "population reloading salvoes_left initiative aid flank took_short_range "
    "fired_at_long_range blast threatens volley_lost used lock engaging waiting pursuer fired "
    "aftermath ending actions max_morale population_lost morale_lost disabled repairs "
    "squadrons_left faltered evasion repelling busy locked urged medicae willpower charm deceive "
    "attacked_by"
)
_WORDS = {
    key: [each.name for catalogue in catalogues for each in catalogue.stock]
    for key, catalogues in {
        "class": [CLASSES],
        "kind": [WEAPONS],
        "prow": [WEAPONS],
        "qualities": [QUALITIES],
        "components": [COMPONENTS],
        "like": [CLASSES, WEAPONS, QUALITIES, COMPONENTS],
    }.items()
} | {"damage": ["1d10+2", "1d10+4", "2d10+14"]}
KIT = TableKit(_blank, _calls, _WORDS, meant=_meant, rare=_RARE)
