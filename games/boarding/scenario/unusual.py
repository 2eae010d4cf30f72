"""Boarding actions as people homebrew them: any deck, profiles, weapons, armies and rulings."""

import math
from dataclasses import dataclass
from random import Random
from typing import Any

from ....scenarios.decks import ROOMS, Deck, distances, entrances
from ....scenarios.plugins.oddities import Oddities, in_force
from ....scenarios.plugins.sampling import draw_even, pick
from ..rules.codes import (
    MAX_ARMOUR,
    MAX_ARMY_GROUPS,
    MAX_GROUPS,
    MAX_MODELS,
    MAX_UNITS,
    NO_SAVE,
    Ability,
)
from ..rules.rulings import RulingsFile
from .definitions import MeleeWeaponFile, ProfileFile, WeaponFile
from .generator import RESERVE_WORTH, garrison_fight
from .schema import DoorFile, UnitFile
from .stock import stock_melee_weapons, stock_profiles, stock_weapons
from .unusual_decks import unusual_deck

Entries = dict[str, dict[str, Any]]  # profiles or weapons, with every stat, by name
Units = list[dict[str, Any]]
_WEAPON_STATS = "range", "strength", "ap", "shots"
_WEAPON_RULES = "type", "pattern", "melta", "gets_hot", "pinning"
_PROFILE_STATS = "ws", "bs", "s", "t", "w", "i", "a", "ld", "save", "invulnerable"
_ATTACK_RULES = "twin-linked", "shred", "rending", "poisoned", "extra armour die"
_GUN_RULES = *_ATTACK_RULES, "sniper", "ignores cover"
_OWN_RULE = "augmented"
_MODEL_RULES = (
    "feel no pain",
    "medic",
    _OWN_RULE,
    "rending",
    *(each.name.lower().replace("_", " ") for each in Ability),
)
# What a rule multiplies a model's worth by, where that is much.
_RULE_WORTH = {"feel no pain": 1.5, "rending": 1.25, "furious charge": 1.15, "steadfast": 1.1}
_BLADES = [each.name for each in stock_melee_weapons().stock if not each.grenade]
_OWN_BLADE = "relic"
_GARRISONS, _GARRISON_SQUARES = 0.4, 16  # their share of the decks that have room to deploy on
_SCORING = "control", "engine", "shrine"


def _weapons(odd: Oddities) -> Entries:
    def changed(weapon: WeaponFile) -> dict[str, Any]:
        own = odd.restated(WeaponFile, {key: getattr(weapon, key) for key in _WEAPON_STATS})
        rules = odd.some(_WEAPON_RULES, 2)
        own |= {key: odd.value(WeaponFile, key, getattr(weapon, key)) for key in rules}
        if odd.touches("gun rules"):
            own["rules"] = odd.some(_GUN_RULES, 2)
        if odd.touches("alternatives", 0.3):
            own["alternative"] = [odd.random.choice(stock_weapons().stock).name]
        return weapon.as_data() | own

    weapons = {
        each.name: changed(each) if odd.touches("stock weapons", 0.4) else each.as_data()
        for each in stock_weapons().stock
    }
    for letter in "ABCDEF"[: odd.random.randint(1, 6) * odd.has("weapons", 1.5)]:
        name = f"gun {letter}"
        weapons[name] = changed(odd.random.choice(stock_weapons().stock)) | {"name": name}
    return weapons


def _own_blade(odd: Oddities) -> dict[str, Any]:
    flags = odd.some(("doubles_strength", "unwieldy", "one_handed"), 2)
    stats = odd.restated(MeleeWeaponFile, {"strength_bonus": 1, "ap": 4, "extra_attacks": 1})
    rules = odd.some(_ATTACK_RULES, 2)
    return {"name": _OWN_BLADE, "rules": rules} | stats | dict.fromkeys(flags, True)


def _profiles(odd: Oddities, weapons: Entries) -> Entries:
    random = odd.random

    def changed(profile: ProfileFile, is_hero: bool = False) -> dict[str, Any]:
        own = profile.as_data()
        if is_hero:
            own |= {key: min(10, own[key] + random.randint(0, 2)) for key in _PROFILE_STATS[:8]}
            own |= {"w": random.randint(2, 5), "invulnerable": random.randint(3, NO_SAVE)}
        own |= odd.restated(ProfileFile, {key: own[key] for key in _PROFILE_STATS})
        if own["armour"]:
            own["armour"] = random.randint(9, MAX_ARMOUR)
        if random.random() < 0.25:
            own["fearless"] = not own["fearless"]
        if random.random() < 0.3:
            own["melee"] = random.choice((*_BLADES, _OWN_BLADE))
        if odd.touches("special rules", 1.5):
            own["rules"] = odd.some(_MODEL_RULES, 4)
            own["grenades"] = odd.some(("krak grenades", "melta bombs"), 1)
        if is_hero and "leader" not in own["rules"]:
            own["rules"] = [*own["rules"], "leader"]
        if random.random() < 0.6:
            own["weapons"] = random.sample(list(weapons), pick(random, {0: 1, 1: 5, 2: 2}))
        # The script weighs points, so they follow the stats, as roughly as people price them.
        gain = _model_worth(own, weapons) / _model_worth(profile.as_data(), weapons)
        points = own["points"] * gain * random.uniform(0.7, 1.4)
        return own | {"points": min(999, math.ceil(points))}

    profiles = {
        each.name: changed(each) if odd.touches("stock profiles", 0.5) else each.as_data()
        for each in stock_profiles().stock
    }
    for letter in "ABCDEF"[: random.randint(1, 6) * odd.has("profiles", 1.5)]:
        name, usual = f"kind {letter}", random.choice(stock_profiles().stock)
        profiles[name] = changed(usual, not usual.armour and random.random() < 0.4) | {"name": name}
    return profiles


def _model_worth(model: dict[str, Any], weapons: Entries) -> float:
    """From what it deals and what it can take. Few can fight abreast, so quality beats numbers."""
    shooting = 0
    for gun in map(weapons.__getitem__, model["weapons"]):
        hits = gun["shots"] * min(5, model["bs"]) / 6 if gun["pattern"] == "shots" else 1.5
        shooting += hits * gun["strength"] * (1.7 if gun["ap"] <= 3 else 1)
    blade = {"plain": 1, "blade": 1, "power weapon": 1.7, _OWN_BLADE: 1.7}.get(model["melee"], 2.2)
    melee = (model["a"] + 0.5) * (model["ws"] + 4) * (model["i"] + 6) * model["s"] * blade / 150
    unsaved = (min(model["save"], model["invulnerable"]) - 0.5) / 6.5
    nerve = 1 + (10 if model["fearless"] else model["ld"])
    staying = model["w"] * model["t"] ** 1.5 * nerve / unsaved
    if model["armour"]:
        staying = 900 * 1.4 ** (model["armour"] - 12)
    rules = math.prod(_RULE_WORTH.get(each, 1) for each in model["rules"])
    return rules * ((0.6 * shooting + melee + 0.1) * staying) ** 0.75


@dataclass(frozen=True)
class _Recruiter:
    odd: Oddities
    profiles: Entries
    weapons: Entries

    def army(self, size: int, is_small: bool) -> Units:
        random = self.odd.random
        shares = [random.random() ** 3 / (1 + bool(p["armour"])) for p in self.profiles.values()]
        names = random.choices(list(self.profiles), shares, k=size)
        groups = min(MAX_GROUPS if self.odd.has("hordes") else 4, MAX_ARMY_GROUPS // size)
        walkers = [name for name, profile in self.profiles.items() if profile["armour"]]
        if size > 1 and self.odd.touches("walkers", 1.5):
            names[-1] = random.choice(walkers)
        return [self._unit(self.profiles[name], is_small, groups) for name in names]

    def _unit(self, profile: dict[str, Any], is_small: bool, most_groups: int) -> dict[str, Any]:
        odd, random = self.odd, self.odd.random
        count = random.randint(1, 5) if is_small else min(10, random.randint(4, 12))
        if not is_small and profile["points"] < 20 and odd.touches("hordes"):
            count = random.randint(10, MAX_MODELS)
        count = 1 if profile["armour"] else math.ceil(count / profile["w"])
        groups = [{"count": count, "profile": profile["name"]}]
        for _ in range(min(count - 1, int(most_groups * random.random() ** 2))):
            groups[0]["count"] -= 1
            groups.append({"count": 1, "profile": profile["name"]} | self._specialist())
        unit: dict[str, Any] = {
            "models": groups,
            "move": pick(random, {profile["move"]: 7} | {12: 1}),
        }
        unit |= {key: True for key in ("scout", "deep_strike") if random.random() < 0.12}
        if odd.touches("worn", 0.5):
            groups[0]["left"] = random.randint(1, groups[0]["count"])
        if odd.has("reserves") and random.random() < 0.3:
            unit["at"] = "reserve"
        return unit | odd.restated(UnitFile, {"move": 6})

    def _specialist(self) -> dict[str, Any]:
        random = self.odd.random
        leader = random.choice(list(self.profiles.values()))
        if self.odd.has("profiles", 1.5) and not leader["armour"] and random.random() < 0.4:
            return {"profile": leader["name"]}
        if random.random() < 0.3:
            return {"melee": random.choice((*_BLADES[1:], _OWN_BLADE))}
        return {"weapons": [random.choice(list(self.weapons))]}

    def worth(self, units: Units) -> float:
        return sum(
            group.get("left", group["count"])
            * _model_worth(self.profiles[group["profile"]] | group, self.weapons)
            * (RESERVE_WORTH if "at" in unit else 1)
            for unit in units
            for group in unit["models"]
        )


def _ship(odd: Oddities, deck: Deck) -> dict[str, Any]:
    ship: dict[str, Any] = {key: odd.has(key, 0.4) for key in ("shields_down", "decaying")}
    ship["unused"] = odd.some(ROOMS, 4 * odd.has("unused", 0.5))
    if odd.has("doors") or odd.has("late", 0.6):
        doors = [(a, b) for a, b, is_door in deck.graph.edges(data="door") if is_door]
        ship["doors"] = [
            {"at": "-".join(map(deck.label, door)), "state": odd.value(DoorFile, "state")}
            for door in odd.some(doors, len(doors))
        ]
    return ship


def _under_way(odd: Oddities, fight: dict[str, Any], deck: Deck, rulings: dict[str, Any]) -> None:
    """Both sides are aboard. The defenders keep to the rooms, and the boarders to their edge."""
    random, edge = odd.random, odd.random.choice(("top", "bottom"))
    number, walk = odd.round_of(rulings["turns"]), distances(deck, entrances(deck, edge))
    facts = deck.graph.nodes
    free = [at for at in deck.graph if not facts[at]["narrow"] and not facts[at]["destroyed"]]
    likings = {
        "defender": lambda at: 8 if facts[at]["room"] in _SCORING else 1,
        "attacker": lambda at: 1 if walk.get(at, math.inf) <= 7 * number else 0.01,
    }
    for side, liking in likings.items():
        army = fight[side]
        army["false_blips"] = [{} for _ in range(rulings["blips"] * rulings["false_blips"])]
        army["points"] = random.randint(0, number)
        for token in (*army["units"], *army["false_blips"]):
            if "models" not in token and (not free or random.random() < 0.5):
                token["at"] = "gone"
            elif free and "at" not in token:
                free.remove(at := random.choices(free, list(map(liking, free)))[0])
                token["at"] = deck.label(at)
    fight["attack_from"] = edge
    fight["turn"] = {"number": number, "side": random.choice(list(likings))}


def _share_to_hold(fight: dict[str, Any], deck: Deck, rulings: dict[str, Any]) -> float:
    """The share of the boarders' worth that makes the defenders a match for them."""
    walk, rooms = distances(deck, entrances(deck)), deck.graph.nodes(data="room")
    # The defenders start in the scoring rooms, and score until the boarders get there.
    inches = sum(
        min((walk[at] for at, room in rooms if room == kind and at in walk), default=0)
        for kind in _SCORING
        if kind not in fight["ship"]["unused"]
    )
    time = (rulings["turns"] / 5) ** 0.7 * rulings["scoring_from_turn"] ** 0.25
    return min(1.2, max(0.15, (0.7 if rulings["blips"] else 1) * time * math.exp(-inches / 60)))


def unusual_fight(random: Random) -> dict[str, Any]:
    odd = Oddities(random)
    deck, changed = unusual_deck(odd), odd.rulings(RulingsFile)
    if len(deck.deployable()) >= _GARRISON_SQUARES and random.random() < _GARRISONS:
        return garrison_fight(random, deck)
    squares = len(deck.graph)
    if random.random() < 0.2:  # the usual house rule, since the defenders start in the rooms
        changed.setdefault("scoring_from_turn", random.randint(2, 4))
    if squares < 20 or random.random() < 0.1:
        changed["blips"] = False
    rulings = in_force(RulingsFile, changed)
    weapons = _weapons(odd)
    recruiter = _Recruiter(odd, _profiles(odd, weapons), weapons)
    fight: dict[str, Any] = {
        "game": "boarding",
        "rulings": changed,
        "deck": deck.text,
        "front": random.choice(("left", "right")),
        "profiles": list(recruiter.profiles.values()),
        "weapons": list(weapons.values()),
        "ship": _ship(odd, deck),
    }
    if odd.has("edge", 0.5):
        fight["attack_from"] = random.choice(("top", "bottom"))
    most, share = min(MAX_UNITS, squares // 4), _share_to_hold(fight, deck, rulings)
    usual = random.uniform(1, most) if odd.has("size", 0.7) else min(7, math.sqrt(squares) / 3)
    is_small = squares < 20 or odd.has("small units", 0.5)

    def draw() -> list[Units]:
        sizes = (round(usual * 2 ** random.gauss(lean, 0.5)) for lean in (0.1, -0.2))
        return [recruiter.army(min(most, max(1, size)), is_small) for size in sizes]

    boarders, defenders = draw_even(
        draw, lambda both: (share * recruiter.worth(both[0]), recruiter.worth(both[1])), 0.15
    )
    fight["melee_weapons"] = [_own_blade(odd)]
    fight["special_rules"] = [{"name": _OWN_RULE, "feel_no_pain": random.randint(2, 6)}]
    fight |= {"attacker": {"units": boarders}, "defender": {"units": defenders}}
    if odd.has("late", 0.6):
        _under_way(odd, fight, deck, rulings)
    # As on an imported map, the defenders deploy nearer the entrances if they need the room.
    wanted = min(squares, 2 * len(defenders) + rulings["false_blips"])
    while len(deck.deployable(rulings["deployment_distance"])) < wanted:
        rulings["deployment_distance"] -= 1
        changed["deployment_distance"] = rulings["deployment_distance"]
    return fight
