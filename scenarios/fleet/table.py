"""Fleet action at the GM's table: phases out of turn."""

from collections.abc import Iterator

from ...rules.fleet.words import SIDE_NAMES
from ..forms import long_form
from ..scenario import Scenario
from ..table_kit import Call, Data, TableKit, without
from .menus import unit_types
from .muster import ELEMENT_KEYS
from .schema import BattleFile

_KEYS = "blue", "red"
_OF_ORDERS = "orders", "barrage_target", "guard", "struck_by", "damage", "melee_damage"


def _without_orders(fleet: Data) -> Data:
    fighting = (key for key in ELEMENT_KEYS if isinstance(fleet.get(key), dict))
    return fleet | {key: without(fleet[key], *_OF_ORDERS) for key in fighting}


def _calls(scenario: Scenario) -> Iterator[Call]:
    data, state = long_form(scenario.file), scenario.start().state
    now = {"round": state.round_number, "initiative": _KEYS[state.winner]}
    fresh = data | {key: _without_orders(data[key]) for key in _KEYS}
    for key, name in zip(_KEYS, SIDE_NAMES, strict=True):
        plans, orders = ({"phase": phase, "side": key} for phase in ("planning", "execution"))
        yield Call(
            "Skip to", f"{name}'s plans, with no orders given", fresh | {"turn": now | plans}
        )
        again = data | {key: fresh[key], "turn": now | orders}
        yield Call("Skip to", f"{name}'s orders, given afresh", again)
        won = fresh | {"turn": now | {"initiative": key}}
        yield Call("Start the round again", f"{name} has the Initiative", won)
    rolled = fresh | {"turn": without(now, "initiative")}
    yield Call("Start the round again", "Roll for Initiative", rolled)


def _blank() -> Data:
    fleet: Data = {"screen": "3 frigates", **dict.fromkeys(ELEMENT_KEYS[1:4], "3 cruisers")}
    fleet["flag_officer"] = {"flagship": "heavy", "element": "wing2"}
    return {"game": "fleet", "blue": fleet, "red": fleet}


_TYPES = [each.name for each in unit_types(BattleFile.model_construct())]
KIT = TableKit(_blank, _calls, {"type": _TYPES, "flagship": _TYPES})
