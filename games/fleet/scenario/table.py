"""Fleet action at the GM's table: phases out of turn."""

from collections.abc import Iterator
from typing import Any

from ....scenarios.editing.forms import long_form
from ....scenarios.plugins.table_kit import Call, Data, TableKit, in_mid_round, without
from ....scenarios.scenario import Scenario
from ..rules.rulings import RulingsFile
from ..text.words import SIDE_NAMES
from .menus import TYPES, stock_tactics
from .muster import ELEMENT_KEYS

_KEYS = "blue", "red"
# The keys that mean something only during Planning, or only after a point in the round.
_OF_PLANNING = "moved", "reformed", "duties", "has_supported", "has_tried_tactic", "advice"
_OF_RESULTS = "guard", "struck_by", "damage", "melee_damage"
_OF_ORDERS = "orders", "barrage_target", "has_acted", "duel", "beaten", "withdrawing"
_OF_THE_ROUND = "fell", "tactic"


def _cleared(data: Any, *keys: str) -> Any:
    """Without these keys, however deep."""
    if isinstance(data, dict):
        return {key: _cleared(each, *keys) for key, each in without(data, *keys).items()}
    return [_cleared(each, *keys) for each in data] if isinstance(data, list) else data


def _calls(scenario: Scenario) -> Iterator[Call]:
    data, state = in_mid_round(long_form(scenario.file)), scenario.start().state
    now = {"round": state.round_number, "initiative": _KEYS[state.winner]}

    def at(turn: Data, *keys: str) -> Data:
        fleets = {key: _cleared(data[key], *_OF_PLANNING, *_OF_RESULTS, *keys) for key in _KEYS}
        return data | fleets | {"turn": turn}

    for key, name in zip(_KEYS, SIDE_NAMES, strict=True):
        plans = at(now | {"phase": "planning", "side": key}, *_OF_ORDERS)
        yield Call("Skip to", f"{name}'s plans, with no orders given", plans)
        orders = at(now | {"phase": "execution", "side": key})
        orders[key] = _cleared(orders[key], *_OF_ORDERS)
        yield Call("Skip to", f"{name}'s orders, given afresh", orders)
        won = at(now | {"initiative": key}, *_OF_ORDERS, *_OF_THE_ROUND)
        yield Call("Start the round again", f"{name} has the Initiative", won)
    rolled = at(without(now, "initiative"), *_OF_ORDERS, *_OF_THE_ROUND)
    yield Call("Start the round again", "Roll for Initiative", rolled)


def _blank() -> Data:
    fleet: Data = {"screen": "3 frigates", **dict.fromkeys(ELEMENT_KEYS[1:4], "3 cruisers")}
    fleet["flag_officer"] = {"flagship": "heavy", "element": "wing2"}
    return {"game": "fleet", "blue": fleet, "red": fleet}


_TYPES = [each.name for each in TYPES.stock]
_TACTICS = [each.name for each in stock_tactics(RulingsFile()).stock]
_RARE = (
    "strength flag_held_by has_supported has_tried_tactic advice free_cohesion fleets reformed "
    "fell tactic barrage_target guard struck_by damage melee_damage moved out beaten has_acted "
    "duel duties ending captured withdrawing withdrawn train_lost train_withdrawn rerolls scored"
)
_WORDS = {"type": _TYPES, "flagship": _TYPES, "like": [*_TYPES, *_TACTICS]}
KIT = TableKit(_blank, _calls, _WORDS, rare=_RARE)
