"""Torpedo runs as people homebrew them: any ships and rulings, at any point of the fight."""

import math
from collections.abc import Sequence
from random import Random
from typing import Any

from ....rules.core.action_space import slug
from ....scenarios.plugins.oddities import Oddities, in_force, rounds_left
from ....scenarios.plugins.sampling import draw_even, pick
from ..rules.codes import FLEET, MARKER_PHASES, MAX_GUNS, MAX_STRENGTH, Arc, Craft
from ..rules.rulings import RulingsFile
from .classes import SPECIAL_RULES, WEAPONS, stock
from .designs import GunFile
from .generator import CLASS_SHARES, form_squadrons
from .schema import ShipFile

Fleet = list[dict[str, Any]]
_SIDES = "blue", "red"
_NUMBERS = "points", "hits", "radius", "shields", "armour", "prow_armour", "turrets", "torpedoes"
_TORPEDOES = {"plain": 6, "guided": 2, "boarding": 1, "guided-boarding": 1}
_KINDS = {"battery": 8, "lance": 4, "bombardment cannon": 1, "nova cannon": 0.7, "bays": 1.5}
_FIREPOWER = {"battery": 1, "lance": 3, "bombardment cannon": 1.7, "nova cannon": 4, "bays": 4}
_MOUNTS = {"dorsal": 4, "starboard": 4, "port": 4, "prow": 4, "aft": 0.5, "keel": 0.5}
_CRAFT = [slug(each) for each in Craft]


def _gun(mount: str, kind: str, strength: int | None, reach: float | None) -> dict[str, Any]:
    usual = WEAPONS.find(kind)
    strength, reach = strength or usual.strength, reach or usual.range or 30
    return {"mount": mount, "kind": kind, "strength": strength, "range": reach}


def _guns(odd: Oddities, ship_class: str) -> list[dict[str, Any]]:
    random, usual = odd.random, stock(ship_class).guns or ()
    guns = [_gun(slug(gun.mount), gun.kind, gun.strength, gun.range) for gun in usual]
    if odd.touches("guns"):
        strongest, guns = max((gun["strength"] for gun in guns), default=3), []
        for _ in range(random.randint(0, random.choice((len(usual) + 1, 6, MAX_GUNS)))):
            kind, reach = pick(random, _KINDS), pick(random, {15: 1, 30: 4, 45: 2, 60: 2})
            strength = math.ceil(strongest / _FIREPOWER[kind])
            figures = (None, None) if kind == "nova cannon" else (strength, reach)
            guns.append(_gun(pick(random, _MOUNTS), kind, *figures))
            if random.random() < 0.2:
                guns[-1]["arcs"] = random.sample([slug(each) for each in Arc], random.randint(1, 4))
    return [gun | odd.restated(GunFile, {k: gun[k] for k in ("strength", "range")}) for gun in guns]


def _design(odd: Oddities, ship_class: str) -> dict[str, Any]:
    """With every number spelt out."""
    random = odd.random
    ship: dict[str, Any] = stock(ship_class).as_data() | {"guns": _guns(odd, ship_class)}
    ship["class"] = ship.pop("name")
    if odd.touches("rear"):
        ship["rear_armour"] = max(2, ship["armour"] - 1)
    if odd.touches("special"):
        ship["special"] = odd.some([each.name for each in SPECIAL_RULES.stock], 3)
    if odd.touches("craft", 2):
        kinds = random.sample(_CRAFT, random.randint(1, 3))
        ship["craft"] = [kind + random.choice(("", "", "@25", "@30")) for kind in kinds]
    numbers = {key: ship[key] for key in _NUMBERS} | {"leadership": 8}
    if ship["speed"]:
        numbers |= {key: ship[key] for key in ("speed", "turn_after")}
        if odd.touches("turn"):
            ship["turn"] = pick(random, {0: 1, 45: 4, 90: 4})
    ship |= odd.restated(ShipFile, numbers)
    if odd.touches("type", 0.4):
        ship["type"] = odd.value(ShipFile, "type")
        ship["speed"] *= ship["type"] != "defence"
    if odd.touches("tubes", 0.5):
        ship["torpedoes"] = 0 if ship["torpedoes"] else random.randint(1, 6)
    return ship | {"torpedo": pick(random, _TORPEDOES)}


def _worn(odd: Oddities, ship: dict[str, Any]) -> dict[str, Any]:
    parts = ["fire", "bridge", *dict.fromkeys(gun["mount"] for gun in ship["guns"])]
    parts = [each for each in parts if each not in ("aft", "keel")]
    parts += ["engines", "thrusters"] * bool(ship["speed"]) + ["shields"] * bool(ship["shields"])
    left = odd.random.randint(1, ship["hits"])
    return ship | {
        "hits_left": left,
        "criticals": odd.some(parts, min(3, ship["hits"] - left)),
        "loaded": odd.random.random() < 0.6,
        "craft_ready": odd.random.random() < 0.6,
        "braced": odd.random.random() < 0.1,
    }


def _fleet(odd: Oddities, size: int) -> Fleet:
    """Ships of a class are alike, and the heaviest act first unless the order is odd."""
    random = odd.random
    shares = [share * random.expovariate(1) for share in CLASS_SHARES.values()]
    classes = random.choices(list(CLASS_SHARES), shares, k=size)
    designs = {each: _design(odd, each) for each in dict.fromkeys(classes)}
    ships = [dict(designs[each]) for each in classes]
    if not odd.has("order"):
        ships.sort(key=lambda ship: (-ship["points"], ship["class"]))
        if random.random() < 0.6:
            form_squadrons(ships, designs if odd.has("squadrons") else ("destroyer", "frigate"))
    is_worn = odd.has("worn") or odd.has("late")
    return [_worn(odd, ship) if is_worn and random.random() < 0.6 else ship for ship in ships]


def _strength(ships: Fleet, rounds: int) -> float:
    """Points count against a fleet, since they are what its enemy scores."""
    fire = staying = points = crippled = 0
    for ship in ships:
        hits = ship.get("hits_left", ship["hits"])
        is_crippled = 2 * hits <= ship["hits"]
        guns = sum(
            gun["strength"]
            * math.sqrt(gun["range"] / 30)
            * _FIREPOWER[gun["kind"]]
            * (1 if gun["mount"] in ("dorsal", "prow", "keel") or gun["kind"] == "bays" else 0.6)
            for gun in ship["guns"]
        )
        use = (0.5 if is_crippled else 1) * (1 if ship["speed"] else 0.35)
        fire += use * (guns + 0.7 * ship["torpedoes"] + 0.3)
        staying += (hits + ship["shields"]) / (14 - ship["armour"] - ship["prow_armour"]) ** 0.7
        points += ship["points"]
        crippled += ship["points"] * is_crippled
    conceded = math.exp(6 * crippled / points / rounds)
    return fire * staying / (points**0.7 * len(ships) ** 0.45 * conceded)


def _spot(at: Sequence[float], course: float, gap: float, table: tuple[float, float]) -> list[int]:
    """So far along a course, but on the table."""
    x, y = math.sin(math.radians(course)), math.cos(math.radians(course))
    moved = at[0] + gap * x, at[1] + gap * y
    return [int(min(most - 2, max(2, each))) for each, most in zip(moved, table, strict=True)]


def _place(odd: Oddities, fleets: list[Fleet], table: tuple[float, float]) -> None:
    """About two points that face each other, from far apart down to a single brawl."""
    random = odd.random
    middle = [most * random.uniform(0.4, 0.6) for most in table]
    is_close = odd.has("late") or odd.has("close", 1.5)
    gap = random.uniform(0, 45) if is_close else table[1] * random.uniform(0.4, 0.8)
    axis = random.uniform(0, 360) if is_close or odd.has("flank") else 0
    for side, ships in enumerate(fleets):
        facing, spread = axis + 180 * side, random.uniform(4, 9) * (1 + math.sqrt(len(ships)))
        centre, swing = _spot(middle, facing, -gap / 2, table), random.gauss(0, 35)
        is_scattered = is_close and random.random() < 0.5
        for ship in ships:
            course = facing + swing + is_scattered * random.gauss(0, 80)
            step = 1 if odd.has("headings") else 45
            ship["heading"] = step * round(course / step) % 360
            away = spread * math.sqrt(random.random())
            ship["at"] = _spot(centre, random.uniform(0, 360), away, table)


def _salvos(odd: Oddities, fleets: list[Fleet], table: tuple[float, float]) -> Fleet:
    """Each on its way to somewhere near an enemy."""
    random, markers = odd.random, []
    for side, ships in enumerate(fleets):
        for ship in ships * random.choice((1, 1, 2)):
            if ship["torpedoes"] and random.random() < 0.5:
                target, heading = random.choice(fleets[1 - side]), random.randrange(360)
                back = heading + 180 + random.gauss(0, 15)
                marker = {
                    "side": _SIDES[side],
                    "strength": min(ship["torpedoes"], random.randint(1, MAX_STRENGTH)),
                    "torpedo": ship["torpedo"],
                    "at": _spot(target["at"], back, random.uniform(8, 60), table),
                    "heading": heading,
                    "phases_left": random.randint(2, MARKER_PHASES),
                }
                markers.append(marker)
    return markers


def _waves(odd: Oddities, fleets: list[Fleet], table: tuple[float, float]) -> Fleet:
    """Each a flight or two from an enemy."""
    random, waves = odd.random, []
    for side, ships in enumerate(fleets):
        for ship in ships:
            bays = sum(gun["strength"] for gun in ship["guns"] if gun["kind"] == "bays")
            if bays and random.random() < 0.6:
                near = random.choice(fleets[1 - side])["at"]
                at = _spot(near, random.uniform(0, 360), random.uniform(8, 50), table)
                craft, strength = random.choice(_CRAFT), random.randint(1, min(8, bays))
                waves.append({"side": _SIDES[side], "craft": craft, "strength": strength, "at": at})
    return waves


def _blast_markers(odd: Oddities, ships: Fleet, table: tuple[float, float]) -> Fleet:
    random = odd.random
    near = random.choices(ships, k=random.randint(0, 2 * len(ships)))
    gaps = ((each["at"], random.uniform(0, 360), random.choice((2, 2, 8, 15))) for each in near)
    return [{"at": _spot(*each, table)} for each in gaps]


def unusual_fight(random: Random) -> dict[str, Any]:
    odd = Oddities(random)
    changed = odd.rulings(RulingsFile)
    if random.random() < 0.1:
        changed["torpedo_rule"] = "rulebook"
    rulings, size = in_force(RulingsFile, changed), (FLEET + 1) ** random.random() ** 1.4

    def draw() -> list[Fleet]:
        sizes = (round(size * 2 ** random.gauss(0, 0.6)) for _ in _SIDES)
        fleets = [_fleet(odd, min(FLEET, max(1, each))) for each in sizes]
        # If nothing moves, there may be nothing to decide.
        return fleets if any(ship["speed"] for ships in fleets for ship in ships) else draw()

    fight: dict[str, Any] = {"game": "torpedo", "rulings": changed}
    fight["turn"] = {"side": random.choice((*_SIDES, None))}
    table = rulings["table_width"], rulings["table_depth"]
    if odd.has("late"):
        fight["turn"] = {key: random.choice(_SIDES) for key in ("side", "first")} | {
            "round": odd.round_of(rulings["round_limit"]),
            "phase": pick(random, {"movement": 3, "shooting": 1}),
        }
        if rounds_left(fight, rulings) == 1 and fight["turn"]["phase"] == "shooting":
            fight["turn"]["first"] = fight["turn"]["side"]  # or nothing may be left to decide
    rounds = rounds_left(fight, rulings)
    fleets = draw_even(
        draw, lambda two: (_strength(two[0], rounds), _strength(two[1], rounds)), 0.2
    )
    has_salvos = odd.touches("late") or odd.has("salvos")
    if has_salvos or odd.has("late") or random.random() < 0.65:
        _place(odd, fleets, table)
    if has_salvos:
        fight["markers"] = _salvos(odd, fleets, table)
        fight["waves"] = _waves(odd, fleets, table)
        if rulings["blast_markers"]:
            fight["blast_markers"] = _blast_markers(odd, fleets[0] + fleets[1], table)
    return fight | dict(zip(_SIDES, fleets, strict=True))
