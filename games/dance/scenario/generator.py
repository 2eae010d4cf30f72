"""Varied void dances. A fair one has sides of about the same strength."""

import math
from random import Random
from typing import Any

from ....scenarios.plugins.sampling import draw_even, pick
from ..rules.codes import PER_SIDE
from .crews import SKILLS
from .hulls import CLASSES, COMPONENTS

_CLASSES = {
    "transport": 2,
    "raider": 8,
    "frigate": 10,
    "light-cruiser": 6,
    "cruiser": 4,
    "battlecruiser": 1,
    "grand-cruiser": 1,
}
_WORTH = {
    "transport": 1.5,
    "raider": 2,
    "frigate": 2,
    "light-cruiser": 3,
    "cruiser": 4.5,
    "battlecruiser": 5.2,
    "grand-cruiser": 5.6,
}
_HEAVY = "cruiser", "battlecruiser", "grand-cruiser"
SLOW = "transport", *_HEAVY
_BATTERIES = {
    "macrocannon": 9,
    "laser battery": 9,
    "plasma battery": 9,
    "melta battery": 2,
    "missile battery": 1,
    "bombardment cannon": 1,
}
_PROWS = _BATTERIES | {"lance": 15, "torpedoes": 6, "guided torpedoes": 3}
_BAYS = {"bomber bay": 3, "assault bay": 2, "fighter bay": 1}
_POSTS = {
    "Captain": ("command", "willpower", "charm"),
    "Helm officer": ("pilot",),
    "Master gunner": ("ballistic_skill", "scrutiny"),
    "Engineer": ("tech_use",),
    "Surgeon": ("medicae", "deceive"),
}
_SHIPS = {1: 20, 2: 20, 3: 10, 4: 5, 5: 1, 6: 1, 7: 0.5, 8: 0.5}


def _weapons(random: Random, ship_class: str) -> list[str]:
    dorsal = f"dorsal {pick(random, _BATTERIES)}"
    prow = f"prow {pick(random, _PROWS | {'nova cannon': 9 * (ship_class in _HEAVY)})}"
    if ship_class == "frigate" and random.random() < 0.6:
        return [dorsal, f"dorsal {pick(random, _BATTERIES)}"]
    if ship_class not in ("light-cruiser", *_HEAVY):
        return [prow, dorsal if random.random() < 0.9 else dorsal.replace("dorsal", "keel")]
    beams = [pick(random, {"broadside": 3, "plasma battery": 1, "laser battery": 1})]
    more = {"light-cruiser": 0, "grand-cruiser": 2}.get(ship_class, 1)
    beams += [pick(random, {"lance": 3, "broadside": 1}) for _ in range(more)]
    pairs = [(kind, kind) for kind in beams]
    if random.random() < 0.3:  # a carrier
        pairs[-1] = pick(random, {"bomber bay": 2, "assault bay": 1}), pick(random, _BAYS)
    sides = [
        each for port, starboard in pairs for each in (f"port {port}", f"starboard {starboard}")
    ]
    if ship_class == "grand-cruiser":
        return sides
    return [prow, *sides, *[dorsal] * (ship_class == "battlecruiser")]


def _officer(random: Random, post: str, crew: int) -> Any:
    if random.random() < 0.6:
        return post
    return {
        "name": post,
        "skills": {each: crew + random.choice((5, 10, 15)) for each in _POSTS[post]},
    }


def stock_ship(random: Random) -> dict[str, Any]:
    ship_class, crew = pick(random, _CLASSES), pick(random, {30: 1, 40: 5, 50: 7, 60: 3})
    experts = random.sample(list(SKILLS), pick(random, {0: 4, 1: 2, 2: 1}))
    posts = list(_POSTS)[: pick(random, {0: 12, 2: 6, 3: 4, 4: 2, 5: 1})]
    ship = {
        "class": ship_class,
        "crew": crew,
        "skills": {skill: crew + random.choice((5, 10, 15)) for skill in experts},
        "officers": [_officer(random, post, crew) for post in posts],
    }
    if random.random() < 0.3:
        ship["components"] = [
            each.name for each in random.sample(COMPONENTS.stock, random.randint(1, 3))
        ]
    if random.random() < 0.8:
        ship["weapons"] = _weapons(random, ship_class)
    if random.random() < 0.15:
        hull = CLASSES.find(ship_class).hull or 0
        ship["hull_left"] = random.randint(hull // 3, hull)
    return ship


def _ship_strength(ship: dict[str, Any]) -> float:
    strength = _WORTH[ship["class"]] * (ship["crew"] / 50) ** 2
    experts = sum(isinstance(each, dict) for each in ship["officers"])
    strength *= (
        1 + 0.01 * len(ship["officers"]) + 0.05 * experts + 0.04 * len(ship.get("components", ()))
    )
    if "weapons" not in ship:  # the stock ones are weak
        strength *= 0.85
    return strength * (0.85 if "hull_left" in ship else 1)


def _strength(ships: list[dict[str, Any]]) -> float:
    return sum(map(_ship_strength, ships))


def any_fight(random: Random) -> dict[str, Any]:
    """A fight that may well be one-sided."""
    players = [stock_ship(random) for _ in range(pick(random, _SHIPS))]
    npc = [stock_ship(random)]
    while len(npc) < PER_SIDE and _strength(npc) < _strength(players) * random.uniform(0.6, 1.0):
        npc.append(stock_ship(random))
    fight: dict[str, Any] = {
        "game": "dance",
        "objective": pick(random, {"defeat": 14, "escape": 2, "survive": 2, "hunt": 2}),
        "surprise": pick(random, {"none": 6, "players": 1, "npc": 1}),
        "players": players,
        "npc": npc,
    }
    if fight["objective"] == "survive" or random.random() < 0.15:
        fight["rulings"] = {"round_limit": random.randint(5, 10)}
    return fight


def _strengths(fight: dict[str, Any]) -> tuple[float, float]:
    strengths = {side: _strength(fight[side]) for side in ("players", "npc")}
    if fight["surprise"] != "none":
        strengths[fight["surprise"]] *= 1.3
    if fight["objective"] == "survive":
        strengths["players"] *= math.sqrt(10 / fight["rulings"]["round_limit"])
    if fleeing := {"escape": "players", "hunt": "npc"}.get(fight["objective"]):
        # Running is easier than fighting, above all for a quick ship, but escorts add less to it.
        ships = fight[fleeing]
        strengths[fleeing] *= (1.3 if ships[0]["class"] in SLOW else 2) / math.sqrt(len(ships))
    return strengths["players"], strengths["npc"]


def fair_fight(random: Random) -> dict[str, Any]:
    return draw_even(lambda: any_fight(random), _strengths, margin=0.15)
