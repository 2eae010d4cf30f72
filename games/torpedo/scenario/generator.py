"""Varied torpedo runs. A fair one has fleets of about the same strength."""

from random import Random
from typing import Any

from ....scenarios.plugins.sampling import draw_even, pick
from ..rules.codes import FLEET
from .classes import stock
from .schema import ShipClass

CLASS_SHARES = {
    ShipClass.DESTROYER: 6,
    ShipClass.FRIGATE: 5,
    ShipClass.CRUISER: 5,
    ShipClass.BATTLESHIP: 2,
    ShipClass.PLATFORM: 1,
}
# Points are a poor guide: a battleship beats its points in anything else.
_WORTH = {"platform": 1, "destroyer": 2, "frigate": 4, "cruiser": 18, "battleship": 60}
_LANCE_CRUISER = ["port lance 2@30", "starboard lance 2@30"]


def _ship(random: Random, ship_class: ShipClass, torpedo: str) -> dict[str, Any]:
    ship: dict[str, Any] = {"class": ship_class.name.lower()}
    if stock(ship_class).torpedoes:
        can_board = stock(ship_class).hits != 1
        ship["torpedo"] = torpedo if torpedo != "boarding" or can_board else "plain"
    if ship_class == ShipClass.CRUISER and random.random() < 0.2:
        ship["guns"] = _LANCE_CRUISER
    if random.random() < 0.3:
        ship["leadership"] = random.randint(6, 9)
    return ship


def _classes(random: Random, points: float) -> list[ShipClass]:
    """Heaviest first, since they have most to lose when an order fails ahead of them."""
    found: list[ShipClass] = []
    while len(found) < FLEET:
        left = points - sum(stock(each).points or 0 for each in found)
        # The last few places go to ships big enough to use the points up.
        least = left / (FLEET - len(found)) / 2
        fitting = {k: w for k, w in CLASS_SHARES.items() if least <= (stock(k).points or 0) <= left}
        if not fitting:
            break
        found.append(pick(random, fitting))
    return sorted(found, key=lambda each: -(stock(each).points or 0))


def _fleet(random: Random, points: float, side: int, is_placed: bool) -> list[dict[str, Any]]:
    torpedo = pick(random, {"plain": 7, "guided": 2, "boarding": 1})
    ships = [_ship(random, each, torpedo) for each in _classes(random, points)]
    if is_placed:
        x, y = random.uniform(55, 125), random.uniform(15, 35)
        heading = pick(random, {0: 4, 45: 1, 315: 1}) + 180 * side
        for ship, file in zip(ships, random.sample(range(len(ships)), len(ships)), strict=True):
            across, up = x + 8 * (file - len(ships) / 2), y + random.uniform(-8, 8)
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
    blue, red = (sum(_WORTH[ship["class"]] for ship in fight[side]) for side in ("blue", "red"))
    return blue, red


def fair_fight(random: Random) -> dict[str, Any]:
    return draw_even(lambda: any_fight(random), _strengths, margin=0.15)
