"""Varied torpedo runs. A fair one has fleets of about the same strength."""

import math
from collections.abc import Collection
from itertools import groupby
from random import Random
from typing import Any

from ....scenarios.plugins.sampling import draw_even, pick
from .classes import stock

CLASS_SHARES = {
    "destroyer": 6,
    "frigate": 5,
    "light cruiser": 1.5,
    "cruiser": 3,
    "carrier": 2,
    "battlecruiser": 1,
    "battleship": 1.5,
    "platform": 1,
}
MOST_SHIPS = 10
MOST_IN_SQUADRON = 6
# Points alone are a poor guide, so each class's count for this much.
_WORTH = {
    "platform": 0.25,
    "destroyer": 0.45,
    "frigate": 0.7,
    "light cruiser": 0.85,
    "cruiser": 1,
    "carrier": 1.35,
    "battlecruiser": 1.5,
    "battleship": 1.6,
}
_LANCE_CRUISER = ["port lance 4@30", "starboard lance 4@30"]


def _ship(random: Random, ship_class: str, torpedo: str) -> dict[str, Any]:
    ship: dict[str, Any] = {"class": ship_class}
    if stock(ship_class).torpedoes:
        can_board = stock(ship_class).hits != 1
        ship["torpedo"] = torpedo if torpedo != "boarding" or can_board else "plain"
    if ship_class == "cruiser" and random.random() < 0.2:
        ship["guns"] = _LANCE_CRUISER
    if ship_class == "carrier" and random.random() < 0.3:
        ship["craft"] = ["fighters", "bombers", "assault-boats"]
    if random.random() < 0.3:
        ship["leadership"] = random.randint(6, 9)
    return ship


def form_squadrons(ships: list[dict[str, Any]], classes: Collection[str]) -> None:
    """Those of one class that are listed together."""
    for name, group in groupby(ships, lambda ship: ship["class"]):
        mates = list(group)
        squadrons = math.ceil(len(mates) / MOST_IN_SQUADRON)
        for place, ship in enumerate(mates if name in classes and len(mates) > 1 else ()):
            ship["squadron"] = f"{name}s {place * squadrons // len(mates) + 1}"


def _classes(random: Random, points: float) -> list[str]:
    """Heaviest first, since they have most to lose when an order fails ahead of them."""
    found: list[str] = []
    while len(found) < MOST_SHIPS:
        left = points - sum(stock(each).points or 0 for each in found)
        # The last few places go to ships big enough to use the points up.
        least = left / (MOST_SHIPS - len(found)) / 2
        fitting = {k: w for k, w in CLASS_SHARES.items() if least <= (stock(k).points or 0) <= left}
        if not fitting:
            break
        found.append(pick(random, fitting))
    return sorted(found, key=lambda each: (-(stock(each).points or 0), each))


def _fleet(random: Random, points: float, side: int, is_placed: bool) -> list[dict[str, Any]]:
    torpedo = pick(random, {"plain": 7, "guided": 2, "boarding": 1})
    ships = [_ship(random, each, torpedo) for each in _classes(random, points)]
    is_formed = random.random() < 0.6
    if is_formed:
        form_squadrons(ships, ("destroyer", "frigate"))
    if is_placed:
        x, y = random.uniform(55, 125), random.uniform(15, 35)
        heading = pick(random, {0: 4, 45: 1, 315: 1}) + 180 * side
        files = range(len(ships)) if is_formed else random.sample(range(len(ships)), len(ships))
        for ship, file in zip(ships, files, strict=True):
            across, up = x + 8 * (file - len(ships) / 2), y + random.uniform(-6, 6)
            at = (180 - across, 120 - up) if side else (across, up)
            ship |= {"at": [round(each) for each in at], "heading": heading % 360}
    return ships


def any_fight(random: Random) -> dict[str, Any]:
    """A fight that may well be one-sided."""
    points, is_placed = random.uniform(130, 620), random.random() < 0.6
    rulings: dict[str, Any] = {"torpedo_rule": pick(random, {"house": 4, "rulebook": 1})}
    if random.random() < 0.25:
        rulings["round_limit"] = random.randint(4, 7)
    return {
        "game": "torpedo",
        "rulings": rulings,
        "blue": _fleet(random, points * random.uniform(0.85, 1.15), 0, is_placed),
        "red": _fleet(random, points * random.uniform(0.85, 1.15), 1, is_placed),
        "turn": {"side": pick(random, {"blue": 1, "red": 1, None: 2})},
    }


def _strengths(fight: dict[str, Any]) -> tuple[float, float]:
    fleets = ([ship["class"] for ship in fight[side]] for side in ("blue", "red"))
    blue, red = (
        sum((stock(each).points or 0) * _WORTH[each] for each in fleet) for fleet in fleets
    )
    return blue, red


def fair_fight(random: Random) -> dict[str, Any]:
    return draw_even(lambda: any_fight(random), _strengths, margin=0.1)
