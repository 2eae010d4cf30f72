"""Varied battles. A fair one has fleets of about the same strength, not the same numbers."""

import math
from collections import Counter
from random import Random
from typing import Any

from ....scenarios.plugins.sampling import draw_even, pick
from ..rules.codes import MAX_UNITS
from .muster import ELEMENT_KEYS

HEAVY_SHARE = {"guard": 1 / 4, "normal": 1 / 8}
SMALLEST = 8
WINGS = ELEMENT_KEYS[1:4]

OWN_TYPES = (
    {
        "name": "Carrier Group",
        "mobility": 1,
        "firepower": 2,
        "defense": 1,
        "ew": 2,
        "barrage": True,
    },
    {"name": "Monitor Squadron", "mobility": 0, "firepower": 1, "defense": 3, "ew": 0},
    {"name": "Torpedo Flotilla", "mobility": 3, "firepower": 2, "defense": 1, "ew": 0},
    {"name": "Battlecruiser Squadron", "mobility": 2, "firepower": 2, "defense": 2, "ew": 1},
)
_WORTH = {
    "cruiser": 1,
    "frigate": 1.2,
    "heavy": 3.3,
    "Torpedo Flotilla": 1.8,
    "Carrier Group": 2.2,
    "Monitor Squadron": 3,
    "Battlecruiser Squadron": 3.2,
}
_OWN_TACTICS = (
    {"name": "Cross the T", "effect": "attack", "amount": 5, "difficulty": 3},
    {"name": "Time on Target", "effect": "barrage", "amount": 3, "difficulty": 2},
    {"name": "False Retreat", "effect": "stress", "amount": 2, "difficulty": 5},
)


def _units(random: Random, size: int, own_types: list[str]) -> dict[str, Any]:
    heavies = round(size * HEAVY_SHARE[random.choice(list(HEAVY_SHARE))])
    frigates = round(size * random.uniform(0.15, 0.45))
    special = round(size * random.uniform(0.05, 0.2)) if own_types and random.random() < 0.7 else 0
    ships = (
        ["heavy"] * heavies + ["frigate"] * frigates + random.choices(own_types or [""], k=special)
    )
    ships += ["cruiser"] * (size - len(ships))
    random.shuffle(ships)
    weights, screened = [random.uniform(0.6, 1.4) for _ in WINGS], random.uniform(0.5, 1)
    heavy_weights = [each**4 for each in weights] if random.random() < 0.4 else weights
    placed = {key: Counter[str]() for key in ELEMENT_KEYS}
    for wing in WINGS:
        placed[wing][ships.pop()] += 1
    for ship in ships:
        if ship == "frigate" and random.random() < screened:
            key = "screen"
        elif random.random() < 0.02:
            key = "reserve"
        else:
            key = random.choices(WINGS, heavy_weights if ship == "heavy" else weights)[0]
        placed[key][ship] += 1
    return {
        key: [f"{count} {ship}" for ship, count in ships.items()] for key, ships in placed.items()
    }


def _fleet(random: Random, size: int, own_types: list[str]) -> dict[str, Any]:
    def dice() -> int:
        return pick(random, {3: 2, 4: 8, 5: 3, 6: 1})

    posts = random.sample(ELEMENT_KEYS[:4], pick(random, {0: 4, 1: 4, 2: 2, 3: 1}))
    fleet = _units(random, max(SMALLEST - 2, size - 1 - len(posts)), own_types) | {
        "stress_gauge": pick(random, {6: 1, 7: 2, 8: 8, 9: 2, 10: 1}),
        "cohesion": pick(random, {4: 2, 5: 8, 6: 3, 7: 1}),
        "train": max(1, round(random.uniform(2, 5) + size / 15)),
        "flag_officer": {"dice": dice(), "flagship": "heavy", "element": random.choice(WINGS)},
        "line_officers": [
            {
                "dice": dice(),
                "flagship": "frigate" if post == "screen" else "cruiser",
                "element": post,
            }
            for post in posts
        ],
        "staff": [{"dice": dice()} for _ in range(pick(random, {0: 1, 1: 10, 2: 2}))],
    }
    if random.random() < 0.25:  # terrain
        key, edge = random.choice(ELEMENT_KEYS[:4]), random.choice(("advantage", "disadvantage"))
        fleet[key] = {"units": fleet[key], edge: "battle"}
    return fleet


def any_fight(random: Random) -> dict[str, Any]:
    """A battle that may well be one-sided."""
    size = math.exp(random.uniform(math.log(SMALLEST), math.log(MAX_UNITS)))
    types = random.sample(OWN_TYPES, pick(random, {0: 7, 1: 2, 2: 1}))
    own = [str(each["name"]) for each in types]
    sizes = (min(MAX_UNITS, round(size * random.uniform(0.8, 1.25))) for _ in range(2))
    blue, red = (_fleet(random, each, own) for each in sizes)
    tactics = random.sample(_OWN_TACTICS, pick(random, {0: 4, 1: 1}))
    return {"game": "fleet", "unit_types": types, "tactics": tactics, "blue": blue, "red": red}


def _strength(fleet: dict[str, Any]) -> float:
    # A line officer is worth a cruiser, besides the flagship.
    units = _WORTH["heavy"] + 2 * len(fleet["line_officers"])
    for key in ELEMENT_KEYS:
        stacks = fleet[key]["units"] if isinstance(fleet[key], dict) else fleet[key]
        for count, ship in (stack.split(" ", 1) for stack in stacks):
            units += int(count) * _WORTH[ship]
    command = (
        0.1 * (len(fleet["staff"]) - 1)
        + 0.07 * (fleet["cohesion"] - 5)
        + 0.04 * (fleet["stress_gauge"] - 8)
        + 0.02 * (fleet["flag_officer"]["dice"] - 4)
    )
    return units * (1 + command)


def _strengths(fight: dict[str, Any]) -> tuple[float, float]:
    return _strength(fight["blue"]), _strength(fight["red"])


def fair_fight(random: Random) -> dict[str, Any]:
    # So many dice are rolled that a small lead decides a battle.
    return draw_even(lambda: any_fight(random), _strengths, margin=0.03)
