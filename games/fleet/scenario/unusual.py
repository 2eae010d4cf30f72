"""Battles as people homebrew them: any unit types, Tactics, officers, losses and rulings."""

from collections import Counter
from random import Random
from typing import Any

from ....scenarios.plugins.oddities import Oddities, in_force, rounds_left
from ....scenarios.plugins.sampling import draw_even, pick
from ..rules.codes import MAX_TACTICS, MAX_TYPES, MAX_UNITS
from ..rules.rulings import RulingsFile
from .generator import OWN_TYPES, WINGS
from .menus import TYPES, stock_tactics
from .muster import DEFAULTS, ELEMENT_KEYS
from .schema import FleetFile, StaffFile, TacticFile, TypeFile

Types = dict[str, dict[str, Any]]  # the stats of each, by its name
_STATS = "mobility", "firepower", "defense", "ew", "barrage"
_STOCK_TACTICS = len(stock_tactics(RulingsFile()).stock)
_SIDES = "blue", "red"
_LINE = ELEMENT_KEYS[:4]
_FITNESS = {"ready": 1, "disrupted": 0.7, "broken": 0.2}


def _types(odd: Oddities) -> Types:
    def stats(usual: dict[str, Any], is_changed: bool) -> dict[str, Any]:
        usual = {key: usual.get(key, False) for key in _STATS}
        return usual | odd.restated(TypeFile, usual) if is_changed else usual

    types = {each.name: stats(dict(each), odd.touches("stock types")) for each in TYPES.stock}
    for number in range(
        odd.random.randint(1, MAX_TYPES - len(TYPES.stock)) * odd.has("types", 1.5)
    ):
        types[f"Type {'ABCDE'[number]}"] = stats(odd.random.choice(OWN_TYPES), True)
    return types


def _tactics(odd: Oddities) -> list[dict[str, Any]]:
    """People invent Tactics to be used, so many are far stronger than the stock ones."""
    random, tactics = odd.random, []
    for number in range(random.randint(1, MAX_TACTICS - _STOCK_TACTICS) * odd.has("tactics", 2)):
        effect = "stress" if random.random() < 0.25 else odd.value(TacticFile, "effect")
        usual = (
            {"amount": 1, "difficulty": 4} if effect == "stress" else {"amount": 3, "difficulty": 2}
        )
        if random.random() < 0.5:
            usual = {"amount": random.randint(2, 10), "difficulty": random.randint(1, 5)}
        numbers = {key: odd.value(TacticFile, key, each) for key, each in usual.items()}
        tactics.append({"name": f"Tactic {number + 1}", "effect": effect} | numbers)
    return tactics


def _is_worn(odd: Oddities) -> bool:
    return odd.has("worn", 0.7) or odd.has("late", 0.7)


def _units(odd: Oddities, size: int, types: Types) -> dict[str, list[dict[str, Any]]]:
    random = odd.random
    variety = 1 if odd.has("mix") else 0.3
    usual = 3, 5, 1.5, *[1] * (len(types) - len(TYPES.stock))
    kinds = random.choices(
        list(types), [n * random.lognormvariate(0, variety) for n in usual], k=size
    )
    variety = 1 if odd.has("deployment") else 0.2
    shares = [share * random.lognormvariate(0, variety) for share in (0.1, 1, 1, 1, 0.08)]
    places = random.choices(ELEMENT_KEYS, shares, k=size)
    if random.random() < 0.7:  # the Wings are all held, if there are units enough
        places[:3] = WINGS[:size]
    wear, screened = _is_worn(odd) * random.random(), random.uniform(0.3, 1)
    states = random.choices(("ready", "disrupted", "broken"), (1, 0.7 * wear, 0.3 * wear), k=size)
    for number in range(3, size):
        if kinds[number] == TYPES.stock[0].name and random.random() < screened:
            places[number] = "screen"
    units: dict[str, list[dict[str, Any]]] = {key: [] for key in ELEMENT_KEYS}
    for (place, kind, state), count in Counter(zip(places, kinds, states, strict=True)).items():
        units[place].append({"count": count, "type": kind, "condition": state})
    return units


def _fleet(odd: Oddities, size: int, types: Types, rulings: dict[str, Any]) -> dict[str, Any]:
    random = odd.random

    def officer() -> dict[str, Any]:
        usual = {"dice": rulings["character_dice"]}
        return usual | odd.restated(StaffFile, usual)

    def commander(posts: tuple[str, ...]) -> dict[str, Any]:
        ship = {"flagship": random.choice(list(types)), "element": random.choice(posts)}
        is_hit = _is_worn(odd) and random.random() < 0.2
        return officer() | ship | {"condition": "disrupted" if is_hit else "ready"}

    is_large = odd.has("officers")
    line = min(size - 1, random.randint(0, 4 if is_large else 2))
    staff = random.randint(0, 4) if is_large else pick(random, {0: 1, 1: 10, 2: 1})
    usual = DEFAULTS | {"train": round(3 + size / 12)}
    ratings = {key: max(1, each + pick(random, {-1: 1, 0: 4, 1: 1})) for key, each in usual.items()}
    fleet: dict[str, Any] = ratings | odd.restated(FleetFile, usual)
    fleet["cohesion"] = max(1, fleet["cohesion"])
    fleet |= {
        "flag_officer": commander(_LINE if is_large else WINGS),
        "line_officers": [commander(_LINE) for _ in range(line)],
        "staff": [officer() for _ in range(staff)],
    }
    units = _units(odd, size - 1 - line, types)
    fleet |= {key: {"units": units[key]} for key in _LINE} | {"reserve": units["reserve"]}
    for key in odd.some(_LINE, 4 * odd.has("terrain")):
        fleet[key][random.choice(("advantage", "disadvantage"))] = "battle"
    if _is_worn(odd):
        fleet["stress"] = random.randint(0, fleet["stress_gauge"] * 4 // 5)
        fleet["free_cohesion"] = pick(random, {0: 4, 1: 2, 2: 1, 4: 1})
        kinds = [each["flagship"] for each in (fleet["flag_officer"], *fleet["line_officers"])]
        kinds += [
            each["type"]
            for stacks in units.values()
            for each in stacks
            for _ in range(each["count"])
        ]
        left = sum(types[kind]["defense"] for kind in kinds)
        fleet["strength"] = round(
            left * max(1, random.uniform(0.7, 1.6))
        )  # before any were Overrun
    return fleet


def _lock_melees(odd: Oddities, fleets: list[dict[str, Any]]) -> None:
    for key in odd.some(_LINE, 2):
        able = [[s for s in fleet[key]["units"] if s["condition"] != "broken"] for fleet in fleets]
        for stacks in able if all(able) else ():
            odd.random.choice(stacks)["melee"] = key


def _strength(fleet: dict[str, Any], types: Types, rounds: int) -> float:
    units = [
        (1, types[each["flagship"]]) for each in (fleet["flag_officer"], *fleet["line_officers"])
    ]
    for key in _LINE:
        for stack in fleet[key]["units"]:
            fitness = _FITNESS[stack["condition"]] * (0.7 if key == "screen" else 1)
            units.append((stack["count"] * fitness, types[stack["type"]]))
    fire = 1 + sum(n * kind["firepower"] * (1.5 if kind["barrage"] else 1) for n, kind in units)
    defense = 1 + sum(n * kind["defense"] for n, kind in units)
    # Stress to spare settles a battle that reaches the round limit.
    nerve = (2 + fleet["stress_gauge"] - fleet.get("stress", 0)) ** (0.4 + 0.7 / rounds)
    dice = fleet["flag_officer"]["dice"] * (2 + sum(each["dice"] for each in fleet["staff"])) ** 1.7
    command = min(8, fleet["cohesion"]) ** 0.3 * (1 + fleet["train"]) ** 0.05 * dice**0.08
    return fire**0.62 * defense**0.38 * nerve * command


def unusual_fight(random: Random) -> dict[str, Any]:
    odd = Oddities(random)
    changed = odd.rulings(RulingsFile)
    if odd.has("short", 0.5):
        changed.setdefault("round_limit", random.randint(3, 10))
    rulings, types = in_force(RulingsFile, changed), _types(odd)
    size = 12 ** random.random() if odd.has("tiny", 0.5) else 7 * 9 ** random.random()

    def draw() -> dict[str, Any]:
        own = round(size * 2 ** random.gauss(0, 0.3))
        return _fleet(odd, min(MAX_UNITS, max(1, own)), types, rulings)

    fight: dict[str, Any] = {"game": "fleet", "rulings": changed, "tactics": _tactics(odd)}
    fight["unit_types"] = [{"name": name} | stats for name, stats in types.items()]
    if odd.has("late", 0.7):
        fight["turn"] = {"round": odd.round_of(rulings["round_limit"])}
    first, rounds = draw(), rounds_left(fight, rulings)
    strength = _strength(first, types, rounds)
    # So many dice are rolled that a small lead decides a battle.
    second = draw_even(draw, lambda fleet: (strength, _strength(fleet, types, rounds)), 0.07)
    fleets = random.sample((first, second), 2)
    if "turn" in fight:
        _lock_melees(odd, fleets)
    return fight | dict(zip(_SIDES, fleets, strict=True))
