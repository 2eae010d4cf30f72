"""Varied void fights. A fair one has sides of about the same strength."""

import math
from random import Random
from typing import Any

from ....scenarios.plugins.sampling import draw_even, pick
from .schema import StatsFile

_PLAYERS = {"frigate": 1, "light-cruiser": 3, "cruiser": 4, "battlecruiser": 3, "battleship": 2}
_ALLIES = {"raider": 2, "frigate": 5, "light-cruiser": 2, "cruiser": 1}
_ENEMIES = {
    "raider": 2,
    "frigate": 4,
    "light-cruiser": 3,
    "cruiser": 4,
    "battlecruiser": 2,
    "battleship": 2,
}
_PROWS = {"macrobattery": 2, "lance": 2, "torpedo": 3}
_EXTRAS = {"dorsal lance": 3, "dorsal macrobattery": 2, "broadside lance": 1, "hangar": 2}
POSTS = (
    "Captain", "Gunnery officer", "Helm officer", "Engineer", "Augur", "Master-at-arms",
    "First officer", "Navigator", "Quartermaster", "Boatswain", "Surgeon", "Chaplain",
)  # fmt: skip
_WORTH = {
    "raider": 4,
    "frigate": 5,
    "light-cruiser": 6,
    "cruiser": 7,
    "battlecruiser": 9,
    "battleship": 10,
}


def _weapons(random: Random, extras: int) -> list[str]:
    stock = ["broadside macrobattery", f"prow {pick(random, _PROWS)}"]
    return stock + [pick(random, _EXTRAS) for _ in range(extras)]


def _stats(random: Random, low: int, high: int, count: int) -> dict[str, int]:
    stats = random.sample(list(StatsFile.model_fields), count)
    return {stat: random.randint(low, high) for stat in stats}


def stock_players(random: Random) -> dict[str, Any]:
    officers = POSTS[: pick(random, {0: 6, 2: 1, 3: 1, 4: 1, 6: 1})]
    return {
        "class": pick(random, _PLAYERS),
        "weapons": _weapons(random, pick(random, {0: 3, 1: 4, 2: 1})),
        "crew": _stats(random, 1, 3, random.randint(0, 4)),
        "officers": [{"name": post} | _stats(random, 1, 4, 3) for post in officers],
    }


def stock_enemy(random: Random) -> dict[str, Any]:
    return {
        "class": pick(random, _ENEMIES),
        "weapons": _weapons(random, pick(random, {0: 6, 1: 1})),
        "range": pick(random, {"boarding": 1, "artillery": 5, "augury": 10, "beyond": 2}),
        "bearing": pick(random, {"fore": 4, "starboard": 2, "aft": 1, "port": 2}),
        "aspect": pick(random, {"closing": 6, "parallel": 4, "away": 1}),
        "hidden": pick(random, {"none": 30, "gas-cloud": 1, "meteor-swarm": 1, "debris": 1}),
    }


def any_fight(random: Random) -> dict[str, Any]:
    """A fight that may well be one-sided."""
    allies = pick(random, {0: 6, 1: 3, 2: 2, 3: 1})
    enemies = pick(random, {1: 1, 2: 4, 3: 5, 4: 3, 5: 2, 6: 1})
    fight: dict[str, Any] = {
        "game": "void",
        "objective": pick(random, {"defeat": 14, "escape": 2, "survive": 2, "hunt": 2}),
        "rulings": {"gravity_well": random.random() < 0.2},
        "players": stock_players(random),
        "allies": [
            {"class": pick(random, _ALLIES), "weapons": _weapons(random, 0)} for _ in range(allies)
        ],
        "npc": [stock_enemy(random) for _ in range(enemies)],
        "turn": {"phase": pick(random, {"players": 3, "npc": 1})},
    }
    if fight["objective"] == "survive" or random.random() < 0.15:
        fight["rulings"]["round_limit"] = random.randint(5, 10)
    if fight["objective"] == "hunt":
        fight["quarry"] = fight["npc"][0]["name"] = "Quarry"
        fight["rulings"]["beachhead"] = "last-ship"  # or taking an escort would win the hunt
    if any(ship["hidden"] != "none" for ship in fight["npc"]):
        fight["rulings"]["sweep_reveals"] = True  # or a ship could win by never leaving cover
    return fight


def _enemy_strength(ship: dict[str, Any]) -> float:
    joins_late = ship["range"] == "beyond" or ship["hidden"] != "none"
    return _WORTH[ship["class"]] * (0.8 if joins_late else 1)


def _strengths(fight: dict[str, Any]) -> tuple[float, float]:
    # The players' own ship counts for much more than its class, and an ally for much less.
    ship = fight["players"]
    players = 2.2 * _WORTH[ship["class"]] * (1 + 0.03 * len(ship["officers"]))
    players += 0.4 * sum(_WORTH[ally["class"]] for ally in fight["allies"])
    if fight["turn"]["phase"] == "players":
        players *= 1.25
    if fight["objective"] == "survive":
        players *= math.sqrt(10 / fight["rulings"]["round_limit"])
    if fight["objective"] == "hunt":  # the quarry need only get away, and its escorts matter little
        quarry, *escorts = fight["npc"]
        return players, 3 * _WORTH[quarry["class"]] + 0.5 * sum(map(_enemy_strength, escorts))
    return players, sum(map(_enemy_strength, fight["npc"]))


def fair_fight(random: Random) -> dict[str, Any]:
    return draw_even(lambda: any_fight(random), _strengths, margin=0.1)
