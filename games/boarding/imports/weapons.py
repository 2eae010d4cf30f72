"""A weapon's profile as a gun or a close-combat weapon. Its type is free text."""

import re
from collections.abc import Iterable
from contextlib import suppress

from ....scenarios.files.documents import FieldError
from ....scenarios.imports.battlescribe.selections import Profile
from ....scenarios.imports.section import Data, Remarks
from ..rules.codes import MAX_RANGE, MAX_SHOTS, MAX_STAT, NO_SAVE
from ..scenario.stock import stock_special_rules

_TEMPLATE_RANGE = 8
_FIRING = {
    "pistol": "pistol", "rapid ?fire": "rapid-fire", "assau?l?t": "assault",
    "heavy|ordnance|salvo": "heavy",
}  # fmt: skip
_SHOTS = re.compile(
    rf"(?:{'|'.join(_FIRING)})(?: barrage)? ?(?:\d/)?(?:(\d?)d(\d)|(\d{{1,3}}))?", re.IGNORECASE
)
_PATTERN = re.compile(r'(?i)(large )?blast( ?\((\d)"\))?')
_RULE_NAMES = {
    "and they shall know no fear": "steadfast", "slow and purposeful": "relentless",
    "fleet of foot": "fleet", "poisoned weapons": "poisoned", "barrage": "pinning",
    "armourbane": "extra armour die", "fleshbane": "poisoned (2+)",
}  # fmt: skip
_WITH_A_ROLL = {"poisoned": "wounds_on", "feel no pain": "feel_no_pain"}
# For two common profiles that catalogues leave blank: each is a stock gun, made heavier.
_BLANKS = {
    "multi.?melta": {"range": "24", "strength": "8", "ap": "1", "type": "Heavy 1, Melta"},
    "plasma cannon": {
        "range": "36",
        "strength": "7",
        "ap": "2",
        "type": "Heavy 1, Blast, Gets Hot",
    },
}


def rule_named(name: str, remarks: Remarks) -> str | None:
    """The special rule here that it stands for. One with a roll of its own gets defined."""
    name = " ".join(re.sub(r"[!.]|placeholder", "", name.lower()).split())
    name = _RULE_NAMES.get(name, name)
    if found := re.fullmatch(r"\(?(poisoned|feel no pain) ?\(?([2-6])\+\)?", name):
        if found[2] == "4":
            return found[1]
        rule = {"name": f"{found[1]} ({found[2]}+)", _WITH_A_ROLL[found[1]]: int(found[2])}
        return remarks.writer.define("special_rules", rule)["name"]
    with suppress(FieldError):
        return stock_special_rules().find(name).name
    return None


def is_weapon(profile: Profile) -> bool:
    keys = profile.stats.keys()
    return keys >= {"range", "ap"} and bool(keys & {"strength", "str", "s"})


def is_melee(profile: Profile) -> bool:
    return "melee" in (profile.stats.get("type", "") + profile.stats["range"]).lower()


def is_single_use(profile: Profile) -> bool:
    return bool(re.search("(?i)one (use|shot)", profile.stats.get("type", "")))


def has_least_range(profile: Profile) -> bool:
    return bool(re.match(r'\d+"? ?(-|"|to) ?[\dU]', profile.stats["range"]))


def _strength(stats: dict[str, str]) -> str:
    return stats.get("strength", stats.get("str", stats.get("s", ""))).strip()[:60]


def _ap(profile: Profile, stats: dict[str, str], remarks: Remarks) -> int:
    if (text := stats["ap"][:60]) in tuple("123456"):
        return int(text)
    if text not in ("", "-"):
        remarks.note(f"the AP '{text}' of '{profile.name}' became none")
    return NO_SAVE


def _rules(texts: Iterable[str], name: str, remarks: Remarks) -> list[str]:
    rules = set()
    for text in filter(None, (each.strip(" .") for each in texts)):
        if rule := rule_named(text, remarks):
            rules.add(rule)
        elif re.search(r"(?i)(additional|extra) d6.*armour", text):
            rules.add("extra armour die")
        else:
            remarks.leave_out(f"{name}: {text if len(text) < 40 else text[:37] + '...'}")
    return sorted(rules)


def gun_of(profile: Profile, attached: Iterable[str], remarks: Remarks) -> Data | None:
    """`attached` are the names of rules that come with it."""
    stats, name = profile.stats, profile.name
    if not any(stats.values()):
        stats = next((s for key, s in _BLANKS.items() if re.search(key, name.lower())), {})
        if not stats:
            return remarks.leave_out(name, "no stats in the file")
        remarks.list_name("guessed the stats of {}, which the file leaves blank", name)
    text, reach = " ".join(stats.get("type", "").split()), stats["range"].lower()
    firing, blast = _SHOTS.search(text), _PATTERN.search(text)
    rest = _PATTERN.sub(",", _SHOTS.sub(",", text, count=1), count=1)
    rules = _rules([*rest.split(","), *attached], name, remarks)
    if number := re.fullmatch(r"(\d{1,3})\D*", _strength(stats)):
        strength = remarks.within(f"the Strength of '{name}'", int(number[1]), 1, MAX_STAT)
    elif _strength(stats) == "D":
        strength = MAX_STAT
        remarks.note(f"the Strength D of '{name}' became {MAX_STAT}")
    elif "sniper" in rules or any(each.startswith("poisoned") for each in rules):
        strength = 3 if "sniper" in rules else 1  # it counts only against armour
    else:
        return remarks.leave_out(name, "no fixed Strength")
    inches = [int(each) for each in re.findall(r"\d{1,6}", reach)]
    is_template = "template" in reach or "flame" in reach
    if not (inches or is_template or "unlimited" in reach):
        return remarks.leave_out(name, "no range")
    if has_least_range(profile):
        remarks.list_name("gave {} no minimum range", name)
    if "unlimited" in reach:
        remarks.note(f"the range of '{name}' is {MAX_RANGE}, the limit here")
    inches = [_TEMPLATE_RANGE] if is_template else [MAX_RANGE] if "unlimited" in reach else inches
    word = firing[0].lower() if firing else "assault"
    if not firing or re.match("ordnance|salvo", word):
        remarks.list_name(f"treated {{}} as {'heavy' if firing else 'assault'}", name)
    shots = int(firing[3] or 1) if firing else 1
    if firing and firing[2]:
        shots = int(firing[1] or 1) * (int(firing[2]) + 1) // 2
        remarks.list_name("took the average, rounded down, of the shots of {}", name)
    is_large = blast and (blast[1] or int(blast[3] or 3) > 3)
    pattern = "template" if is_template else "large-blast" if is_large else "blast"
    implied = {"pinning", "rending"} if "sniper" in rules else set()
    return {
        "name": name,
        "range": remarks.within(f"the range of '{name}'", max(inches), 1, MAX_RANGE),
        "strength": strength,
        "ap": _ap(profile, stats, remarks),
        "type": next(kind for key, kind in _FIRING.items() if re.match(key, word)),
        "shots": remarks.within(f"the shots of '{name}'", shots, 1, MAX_SHOTS),
        "pattern": pattern if is_template or blast else "shots",
        "rules": [each for each in rules if each not in implied],
    }


def blade_of(profile: Profile, attached: Iterable[str], remarks: Remarks) -> Data:
    """Of the later kind, which has a profile as a gun does."""
    stats, strength = profile.stats, _strength(profile.stats).lower()
    words = [each.strip() for each in stats.get("type", "").lower().split(",")]
    blade: Data = {"name": profile.name, "ap": _ap(profile, stats, remarks)}
    if found := re.fullmatch(r"(\+?) ?(\d{1,2})", strength):
        value = remarks.within(f"the Strength of '{profile.name}'", int(found[2]), 0, MAX_STAT)
        blade["strength_bonus" if found[1] else "strength"] = value
    elif re.fullmatch("[x×] ?2|2 ?[x×]", strength):
        blade["doubles_strength"] = True
    elif strength == "d":
        blade["strength"] = MAX_STAT
        remarks.note(f"the Strength D of '{profile.name}' became {MAX_STAT}")
    elif strength not in ("", "-", "user", "as user"):
        remarks.note(f"the Strength '{strength}' of '{profile.name}' became its wielder's")
    own = "melee", "unwieldy", "two-handed", "specialist weapon"
    return blade | {
        "unwieldy": "unwieldy" in words,
        "one_handed": not {"two-handed", "specialist weapon"} & {*words},
        "rules": _rules([*(w for w in words if w not in own), *attached], profile.name, remarks),
    }
