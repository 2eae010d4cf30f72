"""Boarding actions at the GM's table: units that act again, and phases out of turn."""

from collections.abc import Iterator
from typing import Any

from ....scenarios.decks import generate_deck
from ....scenarios.editing.forms import long_form, with_changes
from ....scenarios.files.documents import Place
from ....scenarios.plugins.table_kit import Call, Data, TableKit, in_mid_round, without
from ....scenarios.scenario import Scenario
from ..text.words import SIDE_NAMES
from .armies import unit_names
from .armoury import Armoury
from .stock import stock_melee_weapons, stock_profiles, stock_special_rules, stock_weapons

_OF_A_TURN = "moved", "no-charge", "ran", "boosted"
_PHASES = {"start": "turn", "move": "movement", "shoot": "shooting", "charge": "assault"}


def _ready(counter: Data, *spent: str) -> Data:
    return counter | {"status": [each for each in counter.get("status", []) if each not in spent]}


def _calls(scenario: Scenario) -> Iterator[Call]:
    data, file = long_form(scenario.file), scenario.file
    if not file.turn.number:
        return
    for side, key in enumerate(SIDE_NAMES):
        names = unit_names(file, side, Armoury.of(file))
        for n, unit in enumerate(data[key]["units"]):
            if "done" in unit.get("status", []):
                again = with_changes(data, {(key, "units", n): _ready(unit, "done")})
                yield Call("Out of turn", f"{names[n]} acts again in this phase", again)
    for key in SIDE_NAMES:
        for phase, words in _PHASES.items():
            spent = ("done", *_OF_A_TURN) if phase in ("start", "move") else ("done",)
            armies: dict[Place, Any] = {
                (army, kind): [_ready(each, *spent) for each in data[army].get(kind, [])]
                for army in SIDE_NAMES
                for kind in ("units", "false_blips", "blips")
            }
            turn = without(data["turn"], "pending", "posted", "used", "initiative")
            skipped = with_changes(data, armies) | {"turn": turn | {"side": key, "phase": phase}}
            yield Call("Skip to", f"The {key}'s {words}", in_mid_round(skipped))


def _meant(scenario: Scenario, place: Place, amount: int) -> dict[Place, Any] | None:
    """A unit's models as one number: they fall in their order of casualties."""
    if place[0] not in SIDE_NAMES or (place[1], *place[3:]) != ("units", "models"):
        return None
    unit, changes = getattr(scenario.file, str(place[0])).units[place[2]], {}
    if amount <= 0:
        gone: Data = without(long_form(unit), "status", "combat", "may_be", "escaped_by")
        gone["at"] = "gone"
        return {
            place[:3]: gone | {"models": [without(each, "wounds_taken") for each in gone["models"]]}
        }
    for group in reversed(Armoury.of(scenario.file).casualty_order(unit)):
        changes[*place, group, "left"] = left = min(amount, unit.models[group].count)
        changes |= {} if left else {(*place, group, "wounds_taken"): None}
        amount -= left
    return changes


def _blank() -> Data:
    return {
        "game": "boarding",
        "deck": generate_deck(1, 20, 14).text,
        "attacker": {"units": ["10 marines", "10 marines"]},
        "defender": {"units": ["10 troopers", "10 troopers", "8 swarm hunters"]},
    }


_WORDS = {
    "profile": [each.name for each in stock_profiles().stock],
    "weapons": [each.name for each in stock_weapons().stock],
    "alternative": [each.name for each in stock_weapons().stock],
    "melee": [each.name for each in stock_melee_weapons().stock if not each.grenade],
    "grenades": [each.name for each in stock_melee_weapons().stock if each.grenade],
    "rules": [each.name for each in stock_special_rules().stock],
    "at": ["waiting", "reserve", "arrived", "gone"],
}
_RARE = (
    "blip may_be losses weapons_lost combat beaten_by strikers guess doom posted used "
    "engine_disturbed initiative ending escaped_by captured"
)
KIT = TableKit(_blank, _calls, _WORDS, meant=_meant, rare=_RARE)
