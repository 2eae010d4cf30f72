"""Varied void dances. A fair one has sides of about the same strength."""

import math
from random import Random
from typing import Any

from ....scenarios.plugins.sampling import draw_even, pick
from ..rules.classes import HULLS
from ..rules.codes import PER_SIDE, ShipClass
from .schema import SkillsFile

_CLASSES = {"transport": 1, "raider": 4, "frigate": 5, "light-cruiser": 3, "cruiser": 3}
_WORTH = {"transport": 1.5, "raider": 2, "frigate": 2, "light-cruiser": 3, "cruiser": 4.5}
SLOW = "transport", "cruiser"
_BATTERIES = {"macrocannon": 3, "laser battery": 3, "plasma battery": 3}
_PROWS = _BATTERIES | {"lance": 5, "torpedoes": 2, "guided torpedoes": 1}
_POSTS = "Captain", "Helm officer", "Master gunner", "Engineer"


def _weapons(random: Random, ship_class: str) -> list[str]:
    dorsal = f"dorsal {pick(random, _BATTERIES)}"
    prow = f"prow {pick(random, _PROWS | {'nova cannon': 3 * (ship_class == 'cruiser')})}"
    if ship_class == "frigate" and random.random() < 0.6:
        return [dorsal, f"dorsal {pick(random, _BATTERIES)}"]
    if ship_class not in ("light-cruiser", "cruiser"):
        return [prow, dorsal if random.random() < 0.9 else dorsal.replace("dorsal", "keel")]
    beams = [pick(random, {"broadside": 3, "plasma battery": 1, "laser battery": 1})]
    beams += [pick(random, {"lance": 3, "broadside": 1})] * (ship_class == "cruiser")
    return [prow, *(f"{side} {kind}" for kind in beams for side in ("port", "starboard"))]


def stock_ship(random: Random) -> dict[str, Any]:
    ship_class, crew = pick(random, _CLASSES), pick(random, {30: 1, 40: 5, 50: 7, 60: 3})
    experts = random.sample(list(SkillsFile.model_fields), pick(random, {0: 4, 1: 2, 2: 1}))
    ship = {
        "class": ship_class,
        "crew": crew,
        "skills": {skill: crew + random.choice((5, 10, 15)) for skill in experts},
        "officers": list(_POSTS[: pick(random, {0: 6, 2: 3, 3: 2, 4: 1})]),
    }
    if random.random() < 0.8:
        ship["weapons"] = _weapons(random, ship_class)
    if random.random() < 0.15:
        hull = HULLS[ShipClass[ship_class.upper().replace("-", "_")]].hull
        ship["hull_left"] = random.randint(hull // 3, hull)
    return ship


def _ship_strength(ship: dict[str, Any]) -> float:
    strength = _WORTH[ship["class"]] * (ship["crew"] / 50) ** 2 * (1 + 0.03 * len(ship["officers"]))
    if "weapons" not in ship:  # the stock ones are weak
        strength *= 0.85
    return strength * (0.85 if "hull_left" in ship else 1)


def _strength(ships: list[dict[str, Any]]) -> float:
    return sum(map(_ship_strength, ships))


def any_fight(random: Random) -> dict[str, Any]:
    """A fight that may well be one-sided."""
    players = [stock_ship(random) for _ in range(pick(random, {1: 4, 2: 4, 3: 2, 4: 1}))]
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
