"""What the audit and `balance` may change in boarding actions."""

import math
from collections.abc import Iterator
from typing import Any

from ....rules.text.wording import counted
from ....scenarios.files.spelling import plain_key
from ....scenarios.plugins.changes import (
    Piece,
    append,
    change,
    ends,
    listed,
    path_of,
    put,
    puts,
    raise_or_lower,
    removals,
    unused_name,
)
from ....scenarios.plugins.parameters import Change, Classes, Parameters
from ....scenarios.scenario import Scenario
from ....scenarios.schema.catalogue import MAX_DEFINITIONS
from ..rules.codes import MAX_MODELS, MAX_STAT, MAX_UNITS, NO_SAVE, TOKENS, EventKind
from .armies import unit_names
from .armoury import Armoury
from .schema import TurnFile
from .stock import stock_profiles

_STATS = {
    "ws": "Weapon Skill",
    "bs": "Ballistic Skill",
    "s": "Strength",
    "t": "Toughness",
    "w": "Wound",
    "i": "Initiative",
    "a": "Attack",
    "ld": "Leadership",
    "save": "to armour saves",
}
_REINFORCEMENTS = {
    "5 troopers": "5 troopers",
    "10 troopers": "10 troopers",
    "10 brutes": "10 brutes",
    "5 marines": "5 marines",
    "10 marines": "10 marines",
    "6 swarm hunters": "6 swarm hunters",
    "20 brutes": "20 brutes",
    "3 bikers": "3 bikers",
    "a walker": "walker",
}
_DUEL_POINTS, _DUEL_SQUAD = 210, 10
_DUELLISTS = ["marine", "heavy-armoured marine", "trooper", "swarm hunter", "brute", "walker"]
# One room to fight over, as far from the attacker's edge as from the other.
_DUEL_DECK = """\
+vv+--+--+vv+--+--+vv+
|. |     |. |     |. |
+  +--+--+  +--+--+  +
|.  .  .  .  .  .  . |
+  +--+--+  +--+--+  +
|. |%  .  .  .  % |. |
+  +              +  +
|.  .  .  C  .  .  . |
+  +              +  +
|. |%  .  .  .  % |. |
+  +--+--+  +--+--+  +
|.  .  .  .  .  .  . |
+  +--+--+  +--+--+  +
|. |     |. |     |. |
+^^+--+--+^^+--+--+^^+
"""


def _army(scenario: Scenario, side: int) -> Any:
    return getattr(scenario.file, scenario.sides[side])


def _units(scenario: Scenario, side: int) -> list[Piece]:
    """Each with the profiles of its groups, in the file's order, as its design."""
    armoury, key = Armoury.of(scenario.file), scenario.sides[side]
    names, squads = unit_names(scenario.file, side, armoury), scenario.start().state.squads
    return [
        Piece(
            path_of((key, "units", number)),
            names[number],
            unit,
            [armoury.profile_of(group, ()) for group in unit.models],
            squads[side * TOKENS + number],
        )
        for number, unit in enumerate(_army(scenario, side).units)
        if plain_key(unit.at) != "gone"
    ]


def _size(unit: Piece) -> int:
    groups = zip(unit.file.models, unit.design, strict=True)
    return sum(group.count * profile.points for group, profile in groups)


def _stepped(profile: Any, stat: str, step: int) -> int | None:
    """None where the stat is at its limit, or means nothing to this profile."""
    if profile.armour and stat in ("t", "w", "ld", "save"):
        return None
    if stat == "save":
        return profile.save - step if 2 <= profile.save - step <= NO_SAVE else None
    value = getattr(profile, stat)
    return value + step if value and 1 <= value + step <= MAX_STAT else None


def _trained(scenario: Scenario, units: list[Piece], stat: str, step: int) -> list[str]:
    """Both armies share the profiles, so these units get changed copies of theirs."""
    taken = [profile.name for profile in Armoury.of(scenario.file).profiles.entries]
    copies: dict[str, dict[str, Any]] = {}
    settings = []
    for unit in units:
        for number, profile in enumerate(unit.design, 1):
            if (value := _stepped(profile, stat, step)) is None:
                continue
            if profile.name not in copies:
                taken.append(unused_name(profile.name.partition(" mark ")[0], taken))
                copies[profile.name] = {"name": taken[-1], "like": profile.name, stat: value}
            path = f"{unit.path}.models.{number}.profile"
            settings += [put(path, copies[profile.name]["name"]), *_keep_name(unit)]
    if len(scenario.file.profiles) + len(copies) > MAX_DEFINITIONS:
        return []
    return [*(append("profiles", copy) for copy in copies.values()), *dict.fromkeys(settings)]


def _keep_name(unit: Piece) -> list[str]:
    """An unnamed unit is called by its models, so changing those would rename it."""
    return [] if unit.file.name else puts(unit.path, name=unit.name)


@listed
def _stats(scenario: Scenario, side: int) -> Iterator[Change]:
    units = _units(scenario, side)
    for stat, words in _STATS.items():
        yield change(f"+1 {words}", *_trained(scenario, units, stat, 1))


@listed
def _changes(scenario: Scenario, side: int) -> Iterator[Change]:
    units, army, key = _units(scenario, side), _army(scenario, side), scenario.sides[side]
    is_opening = scenario.file.turn == TurnFile()
    if len(army.units) < MAX_UNITS:
        for words, models in _REINFORCEMENTS.items():
            unit = {"models": models, "at": None if is_opening else "reserve"}
            text = f"add {words} to the {key}'s {'army' if is_opening else 'reserves'}"
            yield change(text, append(f"{key}.units", {k: v for k, v in unit.items() if v}))
    # Blips that have been numbered can't lose one of their number.
    tokens = *army.units, *army.false_blips
    if len(units) > 1 and not army.blips and not any(token.blip for token in tokens):
        yield from removals(scenario, units, _size)
    for unit in ends(units, _size):
        yield from _resizings(unit, Armoury.of(scenario.file))
    for step in (1, -1):
        for stat in ("bs", "ws"):
            text = f"{raise_or_lower(step)} the {key}'s {_STATS[stat]} by 1"
            yield change(text, *_trained(scenario, units, stat, step))
    for points in (1, 3):
        text = f"give the {key} a head start of {counted(points, 'victory point')}"
        yield change(text, put(f"{key}.points", army.points + points))


def _resizings(unit: Piece, armoury: Armoury) -> Iterator[Change]:
    """More or fewer of a unit's plain models."""
    number = armoury.casualty_order(unit.file)[0]
    group, total = unit.file.models[number], sum(each.count for each in unit.file.models)
    left = group.count if group.left is None else group.left
    for step in () if unit.design[number].armour else (2, -1, -3):
        if left + step >= max(1, group.strikers) and total + step <= MAX_MODELS:
            models = counted(abs(step), "model")
            text = f"add {models} to {unit.name}" if step > 0 else f"take {models} from {unit.name}"
            now = None if group.left is None else left + step
            path = f"{unit.path}.models.{number + 1}"
            yield change(text, *puts(path, count=group.count + step, left=now), *_keep_name(unit))


def _duel_army(name: str) -> dict[str, Any]:
    """At least two units, as equal in size as they can be."""
    profile = stock_profiles().find(name)
    models = round(_DUEL_POINTS / (profile.points or 1))
    units = max(2, math.ceil(models / _DUEL_SQUAD))
    return {"units": [f"{(models + number) // units} {name}" for number in range(units)]}


def _duel(attacker: str, defender: str) -> dict[str, Any]:
    # The room scores late, so that it goes to whoever wins the fight and not to who starts in it.
    return {
        "game": "boarding",
        "rulings": {"blips": False, "deployment_distance": 6, "scoring_from_turn": 4},
        "deck": _DUEL_DECK,
        "attacker": _duel_army(attacker),
        "defender": _duel_army(defender),
    }


# There is no `first`: by the author's rule, the attacker always moves first.
PARAMETERS = Parameters(
    stats=_stats,
    changes=_changes,
    classes=Classes(_DUELLISTS, "at nearly equal points", _duel),
    moves={
        "reserve": "keep a unit in reserve",
        "open": "open a door",
        "debris": "cross a damaged corridor",
        "deep-strike": "deep strike",
        "run": "run",
        "shoot": "shoot",
        "shoot-alternative": "fire a gun's second profile",
        "boost": "turbo-boost",
        "shoot-door": "shoot a door",
        "shoot-reactor": "shoot the reactor",
        "withdraw": "withdraw from a hopeless combat",
        "control/shields": "work the shields from the Control Room",
        "control/decay": "start or stop orbital decay from the Control Room",
        "engine/shields": "work the shields from the Engine Room",
        "engine/decay": "start or stop orbital decay from the Engine Room",
        "engine/detonate": "detonate the reactor",
        "heal": "heal wounds in the Medical Bay",
        "revive": "revive a model in the Medical Bay",
        "lock-open": "open a door from the Security Center",
        "lock-shut": "shut a door from the Security Center",
        "teleport": "teleport",
        "search": "search the Vault",
        "tower": "fire the Weapon Tower",
    },
    rules={
        EventKind.RESERVED: "a unit is kept in reserve",
        EventKind.REVEALED: "a blip is revealed",
        EventKind.DOOR: "a door opens, shuts or is destroyed",
        EventKind.RESERVE: "a reserve rolls to arrive",
        EventKind.SCATTERED: "a deep strike or a blast rolls to scatter",
        EventKind.MISHAP: "a deep strike goes wrong",
        EventKind.FIRED: "a unit shoots",
        EventKind.ARMOUR: "a hit rolls against armour",
        EventKind.WRECK: "a walker is damaged",
        EventKind.DAMAGED: "a corridor is damaged",
        EventKind.TESTED: "a unit tests its Leadership",
        EventKind.CHARGED: "a unit charges",
        EventKind.DOOR_STRUCK: "a unit charges a door",
        EventKind.SLOWED: "cover slows a charge",
        EventKind.REROLLED: "an attack is re-rolled",
        EventKind.RENDED: "a wound rends",
        EventKind.IGNORED: "a unit rolls to feel no pain",
        EventKind.BOOSTED: "a unit turbo-boosts",
        EventKind.ABILITY: "a special rule changes a charge, a pursuit or a test",
        EventKind.PART_LOST: "a leader falls, or outlives its unit",
        EventKind.COMBAT: "a close combat is decided",
        EventKind.SWEEP: "a broken unit is pursued",
        EventKind.SHIELDS: "the shields go down or up",
        EventKind.DECAY: "orbital decay starts or stops",
        EventKind.BURNED: "the ship burns up from the front",
        EventKind.ENGINE: "the Engine Room is put to use",
        EventKind.REACTOR: "the reactor explodes",
        EventKind.VAULT: "the Vault is searched",
        EventKind.HEALED: "the Medical Bay heals a unit",
        EventKind.TOWER: "the Weapon Tower fires",
        EventKind.LEAK: "fighting in the Engine Room risks a leak",
        EventKind.LENGTH: "the game rolls for another turn",
    },
    minutes=9,
)
