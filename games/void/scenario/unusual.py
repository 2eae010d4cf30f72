"""Void fights as people homebrew them: any stats, weapons, damage and rulings."""

from functools import cache
from random import Random
from statistics import fmean
from typing import Any

from ....rules.core.action_space import slug
from ....scenarios.plugins.oddities import Oddities, in_force, rounds_left
from ....scenarios.plugins.sampling import draw_even, pick
from ..rules import codes
from ..rules.codes import MAX_POINTS, MAX_WEAPONS
from ..rules.rulings import RulingsFile
from ..rules.throws import read_throw
from .definition_schema import SpecialRuleFile
from .generator import POSTS, stock_enemy, stock_players
from .schema import NpcFile, ShipFile, StatsFile, WeaponFile
from .stock import CLASSES, SPECIAL_RULES

_STOCK = {
    each.name.replace(" ", "-"): each.model_dump(
        include={"hull", "shields", "armour", "turrets", "damage"}
    )
    for each in CLASSES.stock
}
_OWN_RULES = "Rule A", "Rule B", "Rule C"
_EFFECTS = {
    "ignores_shields": 2, "ignores_armour": 2, "ignores_turrets": 1, "drains_shields": 2,
    "interceptable": False, "runs_on": False, "must_reload": False,
}  # fmt: skip
_DICE = [f"{n}d{sides}" for n in range(1, codes.MAX_DICE + 1) for sides in (4, 5, 6, 8, 10, 12, 20)]
_DICE += ["1d2", "1d3", *(f"1d{sides}{keep}" for sides in (5, 6, 10, 20) for keep in "hl")]
_CRITICALS = [slug(each) for each in codes.Critical]
_TRACK = [slug(each) for each in codes.Condition]
_MAIN_STATS = "ballistic_skill", "weapon_skill", "willpower"
# How easy each is for the players, and the power to which more rounds help them.
_OBJECTIVES = {
    "defeat": (0.08, 0.9),
    "escape": (0.05, 1.1),
    "survive": (5, -1),
    "hunt": (0.04, 0.7),
}


@cache
def _mean(dice: str) -> float:
    return read_throw(dice).mean


@cache
def _dice_near(mean: int) -> list[str]:
    return sorted(_DICE, key=lambda dice: abs(_mean(dice) - mean))[:4]


def _dice(odd: Oddities, mean: float) -> str:
    wanted = odd.whole("damage", min(mean, 52), 1, 52)
    if not odd.touches("bonus", 1.5):
        return odd.random.choice(_dice_near(wanted))
    bonus = odd.random.randint(-2, min(codes.MAX_BONUS, 2 * wanted // 3))
    return f"{odd.random.choice(_dice_near(wanted - bonus))}{bonus:+d}"


def _special_rules(odd: Oddities) -> list[dict[str, Any]]:
    def effects() -> dict[str, Any]:
        keys = odd.random.sample(list(_EFFECTS), odd.random.randint(1, 3))
        return {key: odd.value(SpecialRuleFile, key, _EFFECTS[key]) for key in keys}

    return [{"name": name} | effects() for name in _OWN_RULES if odd.has("special")]


def _special(odd: Oddities) -> list[str]:
    return odd.some([*_OWN_RULES, *(each.name for each in SPECIAL_RULES.stock)], 2)


def _weapon(odd: Oddities, damage: str, most_shots: int) -> dict[str, Any]:
    kind = pick(odd.random, {"macrobattery": 3, "lance": 3, "torpedo": 2, "hangar": 1})
    weapon: dict[str, Any] = {"kind": kind}
    if odd.touches("special"):
        weapon["special"] = _special(odd)
    if weapon["kind"] != "hangar":
        weapon["mount"] = odd.value(WeaponFile, "mount")
    if odd.touches("reach"):
        weapon["reach"] = odd.value(WeaponFile, "reach")
    if odd.touches("weapon damage"):
        weapon["damage"] = _dice(odd, _mean(damage))
    if weapon["kind"] in ("torpedo", "hangar") and odd.touches("shots"):
        return weapon | {"shots": odd.whole("shots", 1, 0, most_shots)}
    return weapon


def _refitted(odd: Oddities, ship: dict[str, Any], scale: float, shots: int) -> dict[str, Any]:
    """With every number spelt out. `scale` is how much bigger than stock the fight's ships are."""
    if odd.touches("class"):
        ship["class"] = odd.random.choice(list(_STOCK))
    numbers = dict(_STOCK[ship["class"]])
    damage = numbers.pop("damage")
    numbers["hull"] = min(MAX_POINTS, round(numbers["hull"] * scale))
    numbers["shields"] = round(numbers["shields"] * scale**0.3)
    if scale > 1 or odd.touches("damage"):
        damage = _dice(odd, _mean(damage) * scale**0.7)
    ship |= numbers | odd.restated(ShipFile, numbers) | {"damage": damage}
    if odd.touches("weapons", 1.3):
        count = odd.random.randint(1, odd.random.choice((3, MAX_WEAPONS)))
        ship["weapons"] = [_weapon(odd, damage, shots) for _ in range(count)]
    elif odd.touches("special"):
        ship["special"] = _special(odd)
    is_worn = odd.touches("worn") or odd.touches("late", 0.6)
    for key in ("hull", "shields"):
        ship[f"{key}_left"] = odd.random.randint(0, ship[key]) if is_worn else ship[key]
    return ship


def _stats(odd: Oddities, usual: int) -> dict[str, int]:
    names = odd.some(list(StatsFile.model_fields), codes.STATS)
    if odd.has("wild stats", 0.5):
        return {name: odd.value(StatsFile, name, usual) for name in names}
    return {name: odd.random.randint(-1, 5) for name in names}


def _players(odd: Oddities, scale: float, rulings: dict[str, Any]) -> dict[str, Any]:
    random, ship = odd.random, _refitted(odd, stock_players(odd.random), scale, 1)
    if odd.has("crew"):
        ship["crew"] = _stats(odd, rulings["crew_stat"])
    if odd.has("officers"):
        posts = POSTS[: random.randint(1, len(POSTS))]
        ship["officers"] = [{"name": post} | _stats(odd, rulings["crew_stat"]) for post in posts]
    if odd.has("worn") or odd.has("late", 0.6):
        ship["criticals"] = odd.some(_CRITICALS, rulings["defeat_at_criticals"] - 1)
        if "shield-generator" in ship["criticals"]:
            ship["shields_left"] = 0
        if ship["criticals"] and random.random() < 0.3:  # one of them is a weapon's
            ship["criticals"].pop()
            weapon = ship["weapons"][0]
            weapon = WeaponFile.from_text(weapon) if isinstance(weapon, str) else weapon
            ship["weapons"][0] = weapon | {"offline": True}
    if odd.has("holds", 0.5):
        holds = {"brace": random.randint(1, 2), "sweep_bonus": True, "lock": "Enemy 1"}
        holds |= {"fuel_penalty": random.randint(1, 3), "boarders": "Enemy 1"}
        ship |= dict(odd.some(list(holds.items()), 3))
    return ship


def _other(odd: Oddities, scale: float, is_first: bool = False) -> dict[str, Any]:
    """An NPC ship. The first is always in the fight, and is the quarry of a hunt."""
    random, ship = odd.random, _refitted(odd, stock_enemy(odd.random), scale, codes.MAX_COUNT)
    if odd.has("unarmed", 0.5) and not is_first and random.random() < 0.3:
        ship["weapons"] = []
    if odd.touches("places"):
        ship |= {key: odd.value(NpcFile, key) for key in ("range", "bearing", "aspect")}
        ship["surprised"] = random.random() < 0.2
    if odd.touches("hidden", 0.4):
        ship["hidden"] = odd.value(NpcFile, "hidden")
    if ship["hull_left"] < ship["hull"] and random.random() < 0.4:
        marks = 1 if is_first else pick(random, {1: 6, 2: 1, 3: 1, 4: 1})
        ship |= {"conditions": _TRACK[:marks], "shields_left": 0, "hidden": "none"}
    return ship


def _ally(odd: Oddities, scale: float) -> dict[str, Any]:
    place = "range", "bearing", "aspect", "hidden", "surprised"
    return {key: value for key, value in _other(odd, scale).items() if key not in place}


def _forces(odd: Oddities, scale: float, rulings: dict[str, Any]) -> dict[str, Any]:
    allies = pick(odd.random, {0: 7, 1: 2, 2: 2, 3: 1})
    enemies = pick(odd.random, {1: 4, 2: 4, 3: 4, 4: 3, 5: 2, 6: 2})
    npc = [_other(odd, scale, n == 0) | {"name": f"Enemy {n + 1}"} for n in range(enemies)]
    return {
        "players": _players(odd, scale, rulings),
        "allies": [_ally(odd, scale) for _ in range(allies)],
        "npc": npc,
    }


def _hits_to_hole(firer: dict[str, Any], target: dict[str, Any]) -> float:
    mean = _mean(firer["damage"])
    through = max(0.15 * mean, mean - 0.6 * target["armour"] - 0.3 * target["shields_left"])
    return (target["hull_left"] + 0.5 * target["shields_left"]) / through


def _strengths(fight: dict[str, Any], rulings: dict[str, Any]) -> tuple[float, float]:
    """The players' pace, against the enemy's threat and the work that it takes to silence them."""
    ship, objective = fight["players"], fight["objective"]
    armed = [each for each in fight["npc"] if "weapons" not in each.get("conditions", ())]
    lives = rulings["defeat_at_criticals"] - len(ship.get("criticals", ()))
    threat = sum(
        len(each["weapons"]) ** 0.3 / (_hits_to_hole(each, ship) + lives) for each in armed
    )
    # A good roll marks a Critical whatever the Hull, so no ship takes very long.
    targets = armed[:1] if objective == "hunt" else armed
    work = sum(1.5 + min(8, _hits_to_hole(ship, each)) for each in targets)
    hands = [ship["crew"] | officer for officer in ship["officers"] or [{}]]
    best = [max(hand.get(stat, rulings["crew_stat"]) for hand in hands) for stat in _MAIN_STATS]
    roll = _mean(rulings["move_dice"]) + fmean(best)
    pace = rulings["moves_per_round"] ** 1.4 * 1.3 ** min(5, max(-5, roll - 13)) * lives**0.3
    pace *= 1.55 ** len(fight["allies"]) * (2.2 if fight["turn"]["phase"] == "players" else 1)
    pace *= 3.5 if rulings["npc_fire"] == "on-miss" else 1
    ease, power = _OBJECTIVES[objective]
    return pace * ease * rounds_left(fight, rulings) ** power, threat * work


def unusual_fight(random: Random) -> dict[str, Any]:
    odd = Oddities(random)
    changed = odd.rulings(RulingsFile)
    if "move_dice" in changed:  # it declares only two others
        changed["move_dice"] = random.choice((changed["move_dice"], "2d6", "2d8", "2d12", "3d10"))
    objective = pick(random, {"defeat": 5, "escape": 1, "survive": 1, "hunt": 1})
    if objective == "survive" or odd.has("short", 0.5):
        changed.setdefault("round_limit", random.randint(3, 10))
    if objective == "hunt" and random.random() < 0.6:  # or taking an escort would win the hunt
        changed["beachhead"] = "last-ship"
    if odd.has("hidden", 0.4) and random.random() < 0.6:  # or hiding for ever would win
        changed["sweep_reveals"] = True
    rulings = in_force(RulingsFile, changed)
    turn: dict[str, Any] = {"phase": pick(random, {"players": 2, "npc": 1})}
    if odd.has("late", 0.6):
        turn["round"] = odd.round_of(rulings["round_limit"])
    fight = {"game": "void", "objective": objective, "rulings": changed, "turn": turn}
    fight["special_rules"] = _special_rules(odd)
    if rounds_left(fight, rulings) == 1:  # or nothing may be left to decide
        turn["phase"] = "players"
    if objective == "hunt":
        fight["quarry"] = "Enemy 1"
    scale = 6 ** random.random() if odd.has("scale", 0.7) else 1
    return draw_even(
        lambda: fight | _forces(odd, scale, rulings), lambda each: _strengths(each, rulings), 0.25
    )
