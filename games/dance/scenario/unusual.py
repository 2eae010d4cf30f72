"""Void dances as people homebrew them: any hulls, weapons, crews, damage and rulings."""

import math
from random import Random
from statistics import fmean
from typing import Any

from ....rules.core.action_space import slug
from ....scenarios.plugins.oddities import Oddities, in_force, rounds_left
from ....scenarios.plugins.sampling import draw_even, pick
from ..rules.codes import MAX_BONUS, MAX_DICE, MAX_WEAPONS, Craft, CriticalEffect, WeaponKind
from ..rules.rulings import RulingsFile
from .crews import SKILLS
from .generator import SLOW, stock_ship
from .hulls import CLASSES, COMPONENTS, NUMBERS
from .schema import ShipFile
from .values import read_damage
from .weapons import QUALITIES, WEAPONS, WeaponFile

Ships = list[dict[str, Any]]
_HULLS = {each.name: {key: getattr(each, key) for key in NUMBERS} for each in CLASSES.stock}
_KINDS: dict[str, Any] = {each.name: each for each in WEAPONS.stock}
_ARMAMENTS = {
    each.name: [f"{slug(weapon.mount)} {weapon.kind}" for weapon in each.weapons or ()]
    for each in CLASSES.stock
}
_OWN_QUALITY, _OWN_COMPONENT = "Odd quality", "Odd component"
_BONUSES = "boarding", "raiding", "repelling", "repairing", "morale"
_MOUNTS = {"prow": 4, "dorsal": 4, "port": 2, "starboard": 2, "keel": 1, "aft": 1}
_PARTS = "sensors", "engines", "thrusters", "bridge"


def _weapon(odd: Oddities, text: str) -> dict[str, Any]:
    mount, kind = text.replace(" ", "-").split("-", 1)
    stock = _KINDS[kind]
    numbers = {"range": stock.range} if stock.range else {"rating": stock.rating, "squadrons": 6}
    if stock.type != WeaponKind.NOVA_CANNON:
        numbers |= {"strength": stock.strength, "crit": stock.crit}
    if stock.type == WeaponKind.TORPEDOES:
        numbers |= {"rating": 20, "salvoes": 3}
    weapon = {"mount": mount, "kind": kind} | odd.restated(WeaponFile, numbers)
    if odd.touches("damage"):
        dice, sides, bonus = read_damage(stock.damage)
        if stock.type != WeaponKind.MACROBATTERY and odd.random.random() < 0.4:
            dice, sides = odd.random.randint(1, MAX_DICE), odd.random.choice((5, 10))
        weapon["damage"] = f"{dice}d{sides}+{odd.whole('bonus', bonus, 0, MAX_BONUS)}"
    if odd.touches("qualities"):
        weapon["qualities"] = odd.some([_OWN_QUALITY, *(each.name for each in QUALITIES.stock)], 2)
    return weapon


def _definitions(odd: Oddities) -> dict[str, Any]:
    random = odd.random
    quality = {
        "accuracy": random.randint(-10, 15),
        "penetration": random.randint(1, 8),
        "hit_degrees": random.randint(1, 4),
        "critical": slug(random.choice(list(CriticalEffect))),
    }
    component = {key: random.randint(-10, 30) for key in _BONUSES}
    component |= {key: random.randint(-3, 3) for key in ("population_loss", "morale_loss")}
    return {
        key: [{"name": name} | {each: own[each] for each in random.sample(list(own), 2)}]
        for key, oddity, name, own in (
            ("qualities", "qualities", _OWN_QUALITY, quality),
            ("components", "components", _OWN_COMPONENT, component),
        )
        if odd.has(oddity)
    }


def _damage(odd: Oddities, ship: dict[str, Any]) -> dict[str, Any]:
    random = odd.random
    labels = [f"{each['mount']} {each['kind']}" for each in ship["weapons"]]
    parts = [*_PARTS, *["shields"] * bool(ship["shields"])]
    parts += [label for label in labels if labels.count(label) == 1]
    hit = odd.some(parts, random.choice((0, 3)))
    lost = [part for part in hit if part not in _PARTS[2:] and random.random() < 0.3]
    most = max(1, ship["hull"] // random.choice((1, 1, 4)))
    damage = {"hull_left": random.randint(1, most), "out": hit, "destroyed": lost}
    if random.random() < 0.3:
        damage |= {key: random.randint(10, 100) for key in ("population", "morale")}
    damage["disabled"] = [part for part in hit if part in _PARTS[1:3] and random.random() < 0.3]
    return damage | {"burning": random.random() < 0.15}


def _ship(odd: Oddities, rulings: dict[str, Any]) -> dict[str, Any]:
    """With every number of its hull spelt out."""
    random, ship = odd.random, stock_ship(odd.random)
    hull = _HULLS[ship["class"]]
    ship |= hull | odd.restated(ShipFile, hull | {"crew": ship["crew"]})
    if random.random() < 0.2:
        ship["crew"] = rulings["crew_rating"]
    if odd.touches("skills"):
        skills = odd.some(list(SKILLS), 5)
        ship["skills"] = {each: odd.whole("skill", ship["crew"], 1, 100) for each in skills}
    if odd.touches("officers"):
        ship["officers"] = [
            {
                "name": f"Officer {n + 1}",
                "skills": {
                    each: odd.whole("skill", ship["crew"] + 5, 1, 100)
                    for each in odd.some(list(SKILLS), 3)
                },
            }
            for n in range(random.randint(1, 6))
        ]
    # Stock ones could carry a number past its limit.
    if (
        ship.pop("components", None)
        and all(ship[key] == hull[key] for key in NUMBERS)
        and not odd.has("damage")
    ):
        ship["components"] = [each.name for each in odd.some(COMPONENTS.stock, 3)]
    if odd.touches("components"):
        ship["components"] = [_OWN_COMPONENT]
    if odd.touches("morale"):
        ship["max_morale"] = random.randint(100, 130)
    weapons = ship.get("weapons", _ARMAMENTS[ship["class"]])
    if odd.touches("weapons", 1.3):
        count = random.randint(1, random.choice((3, MAX_WEAPONS)))
        kinds = random.choices(list(_KINDS), k=count)
        weapons = [f"{pick(random, _MOUNTS)} {kind}" for kind in kinds]
    if odd.has("unarmed", 0.3) and random.random() < 0.2:
        weapons = []
    # Weapons of a kind and mount are alike, as a ship's batteries are.
    built = {text: _weapon(odd, text) for text in dict.fromkeys(weapons)}
    ship |= {"weapons": [built[text] for text in weapons], "hull_left": ship["hull"]}
    return ship | _damage(odd, ship) if odd.touches("worn") or odd.touches("late", 0.6) else ship


def _fire(weapon: dict[str, Any], armour: float) -> float:
    stock = _KINDS[weapon["kind"]]
    dice, sides, bonus = read_damage(weapon.get("damage", stock.damage))
    damage, strength = dice * (sides + 1) / 2 + bonus, weapon.get("strength", stock.strength)
    fire = {
        WeaponKind.MACROBATTERY: damage * strength**0.5 * (24 / (armour + 9)) ** 1.5,
        WeaponKind.LANCE: 1.3 * damage * strength**0.3,
        WeaponKind.TORPEDOES: 0.7 * max(2, damage + 4 - armour) * strength**0.5,
        WeaponKind.LANDING_BAY: 0 if stock.craft == Craft.FIGHTERS else 2 * damage,
    }.get(stock.type, 1.5 * damage)
    return fire if weapon["mount"] in ("prow", "dorsal", "keel") else fire / 2


def _strength(ships: Ships, enemies: Ships) -> float:
    armour = fmean(each["armour"] for each in enemies)
    fire = hull = handling = 0
    for ship in ships:
        crew, skills = ship["crew"], dict(ship["skills"])
        for officer in ship["officers"]:
            for key, own in officer["skills"].items() if isinstance(officer, dict) else ():
                skills[key] = max(own, skills.get(key, crew))
        fire += skills.get("ballistic_skill", crew) * sum(_fire(w, armour) for w in ship["weapons"])
        hull += (ship["hull_left"] + 5) * (1 + ship["shields"])
        handling += skills.get("pilot", crew) + ship["manoeuvrability"] + 1.7 * crew
        handling -= 25 * len(ship.get("out", ()))
    return (1 + fire) * hull**0.7 * math.exp(handling / len(ships) / 75)


def _strengths(fight: dict[str, Any], rulings: dict[str, Any]) -> tuple[float, float]:
    players, npc, rounds = fight["players"], fight["npc"], rounds_left(fight, rulings)
    strengths = {"players": _strength(players, npc), "npc": _strength(npc, players), "none": 0}
    strengths[fight.get("surprise", "none")] *= 1.8
    if fight["objective"] == "survive":
        strengths["players"] *= 7.5 / rounds**0.75
    elif fleeing := {"escape": "players", "hunt": "npc"}.get(fight["objective"]):
        # Running is easier than fighting, above all for a quick ship, but escorts add less to it.
        ease = 2 * rounds**0.5 if fleeing == "players" else 5.5
        is_slow = fight[fleeing][0]["class"] in SLOW
        strengths[fleeing] *= ease / (1 + is_slow) / len(fight[fleeing]) ** 1.4
    else:  # at the round limit, the larger share of Hull wins
        for side in ("players", "npc"):
            kept, built = (sum(ship[key] for ship in fight[side]) for key in ("hull_left", "hull"))
            strengths[side] *= (kept / built) ** (1.8 / rounds)
    return strengths["players"], strengths["npc"]


def unusual_fight(random: Random) -> dict[str, Any]:
    odd = Oddities(random)
    changed = odd.rulings(RulingsFile)
    objective = pick(random, {"defeat": 5, "escape": 1, "survive": 1, "hunt": 1})
    if objective == "survive" or odd.has("short", 0.5):
        changed.setdefault("round_limit", random.randint(3, 10))
    rulings = in_force(RulingsFile, changed)
    fight: dict[str, Any] = {"game": "dance", "objective": objective, "rulings": changed}
    fight |= _definitions(odd)
    if odd.has("late", 0.6):
        fight["turn"] = {"round": odd.round_of(rulings["round_limit"])}
    else:
        fight["surprise"] = pick(random, {"none": 4, "players": 1, "npc": 1})

    def ships() -> Ships:
        return [
            _ship(odd, rulings) for _ in range(pick(random, {1: 16, 2: 12, 3: 8, 4: 6, 6: 1, 8: 1}))
        ]

    fight = draw_even(
        lambda: fight | {"players": ships(), "npc": ships()},
        lambda each: _strengths(each, rulings),
        margin=0.4,
    )
    if fleeing := {"escape": "players", "hunt": "npc"}.get(objective):
        fight["quarry"] = fight[fleeing][0]["name"] = "Quarry"
        random.shuffle(fight[fleeing])
    return fight
