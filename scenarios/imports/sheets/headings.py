"""The ways in which people write a column's heading."""

import re
from functools import lru_cache
from typing import NamedTuple

from ...files.spelling import loose_key
from ...schema.quantities import Measure

# Other words for each key, as `loose_key` gives them. A word may serve several keys.
_SYNONYMS = {
    "name": "title callsign",
    "class": "shipclass hullclass classname cls",
    "profile": "model modelname modeltype troop trooptype class",
    "type": "kind shiptype hulltype unittype weapontype class unit ship unitname",
    "kind": "type weapontype",
    "like": "base basedon baseclass",
    "count": "qty quantity number num amount copies # no size unitsize noofmodels numberofmodels",
    "element": "wing position formation",
    "mount": "location slot position facing side mounting",
    "hull": "hullintegrity integrity hi hp hullpoints hitpoints hits structure",
    "hits": "hp hull hitpoints hullpoints typehits",
    "shields": "shield voidshields voidshield sh shd shld shlds",
    "armour": "arm armr ar av armourvalue sidearmour armourside",
    "prow_armour": "frontarmour armourprow armourfront forearmour",
    "rear_armour": "armourrear aftarmour",
    "turrets": "turret turretrating tur turr trt tr",
    "damage": "dmg dam damagedice",
    "speed": "spd move",
    "manoeuvrability": "man mnv manoeuvre maneuver manoeuver maneuvrability handling",
    "detection": "det detect sensors",
    "turn": "turns turning",
    "crew": "crewrating crewskill rating",
    "population": "pop crewpopulation",
    "points": "pts pt cost pointscost ppm",
    "leadership": "ld",
    "weapons": "weapon wpn wpns armament guns gun wargear gear equipment rangedweapon",
    "guns": "gun weapons weapon wpn wpns armament",
    "torpedoes": "torps torpedostrength",
    "components": "component upgrades",
    "officers": "officer",
    "special": "specialrules rules abilities",
    "rules": "specialrules special abilities",
    "qualities": "quality special specialrules",
    "melee": "meleeweapon ccw closecombatweapon",
    "strength": "str s firepower fp firepowerstr firepowerstrength",
    "range": "rng rangespeed",
    "reach": "range rng",
    "crit": "critrating critical",
    "arcs": "arc firearc",
    "ap": "armourpiercing",
    "ws": "weaponskill",
    "bs": "ballisticskill",
    "s": "strength str",
    "t": "toughness tough",
    "w": "wounds wound",
    "i": "initiative init",
    "a": "attacks att atk",
    "ld": "leadership lead",
    "save": "sv armoursave",
    "invulnerable": "inv invuln invul invulnerablesave invsv invsave",
    "move": "m mv movement",
    "weapon_skill": "ws",
    "ballistic_skill": "bs",
    "mobility": "mob",
    "firepower": "fp",
    "defense": "def",
    "ew": "electronicwarfare",
    "ship": "vessel shipname vesselname",
    "unit": "squad unitname squadname",
}
_WORDS = {key: set(words.split()) for key, words in _SYNONYMS.items()}
_NAMES = {"name", "class", "profile", "model", "ship", "unit", "weapon", "component", "officer"}
_NAMES |= _WORDS["ship"] | _WORDS["unit"] | {"shipclass", "unittype", "ships", "units"}

EXACT, SYNONYM = 2, 1  # how well a heading fits a key


class Heading(NamedTuple):
    words: str  # as `loose_key` gives them, and without what follows
    unit: str = ""  # as in "Speed (cm)"
    number: str = ""  # as in "Weapon 2 Mount"
    detail: str = ""  # what follows that number, or a colon
    whole: str = ""  # all but its unit


def _bare(text: str) -> str:
    return re.sub(r"[^\w#]", "", loose_key(text))


@lru_cache(4096)
def heading_of(text: str) -> Heading:
    text, unit = " ".join(text[:80].lower().split()), ""
    if found := re.fullmatch(r"(.+?) ?[(\[](.*)[)\]]", text):
        if any(each.fits(found[2]) for each in Measure):
            text, unit = found[1], found[2]
        elif not re.fullmatch(r"\d+|max\w*|current|now|left|remaining|prow|front|rear", found[2]):
            text = found[1]
    parts = re.fullmatch(r"(.+?) ?(?:#?(\d\d?)\b|(\d\d?)_|:)(.*)", text)
    if not parts:
        return Heading(_bare(text), unit, whole=_bare(text))
    return Heading(_bare(parts[1]), unit, parts[2] or parts[3] or "", _bare(parts[4]), _bare(text))


def fit(words: str, key: str) -> int:
    """Such as of "currenthp" to `hull_left`."""
    if words == loose_key(key):
        return EXACT
    if words in _WORDS.get(key, ()):
        return SYNONYM
    ends = "current|cur|now|left|remaining" if key.endswith("_left") else "maximum|max|total"
    rest = re.sub(f"^(?:{ends})|(?:{ends})$", "", words, count=1)
    stem = key.removesuffix("_left")
    is_scaled = stem != "points" and rest != words
    return SYNONYM if is_scaled and (rest == stem or rest in _WORDS.get(stem, ())) else 0


def is_a_name_heading(text: str) -> bool:
    return heading_of(text).whole.removesuffix("name") in {"", *_NAMES} and bool(_bare(text))
