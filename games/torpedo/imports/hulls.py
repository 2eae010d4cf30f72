"""A Gothic ship's own line of stats as a class's."""

import math
import re
from typing import Any

from ....rules.text.wording import counted
from ....scenarios.imports.battlescribe.selections import Profile
from ....scenarios.imports.section import Remarks
from ..rules.codes import MAX_COUNT, MAX_HITS, MAX_SPEED, TURN_STEP

_STATS = {"type", "hits", "speed", "turns", "shields", "armour", "turrets"}
_NOTHING = "", "-", "none", "n/a"
_SMALL_BASE, _LARGE_BASE = 1.6, 3
_MOST_STAND_INS = 4  # the shields of a stock battleship


def _stats(profile: Profile) -> dict[str, str]:
    return {key.replace("armor", "armour"): each for key, each in profile.stats.items()}


def is_hull(profile: Profile) -> bool:
    return _stats(profile).keys() >= _STATS


def numbers_in(text: str) -> list[int]:
    return [int(each) for each in re.findall(r"\d{1,6}", text)]


def hull_of(profile: Profile, remarks: Remarks) -> dict[str, Any]:
    stats = {key: " ".join(each.split())[:60] for key, each in _stats(profile).items()}
    kind = stats["type"].lower()
    is_escort, is_battleship = "escort" in kind, "battleship" in kind
    speed = _speed(stats["speed"], remarks)
    is_defence = "defen" in kind and not speed
    if "defen" in kind and speed:
        remarks.note("is a capital ship, since a defence can't move here")
    # An escort's one hit may be drawn as a box to tick.
    boxes = stats["hits"].count("☐")
    hits = _count("hits", str(boxes) if boxes else stats["hits"], 1, MAX_HITS, remarks)
    turrets = _count("turrets", stats["turrets"], 0, MAX_COUNT, remarks)
    stand_in = _in_place_of_shields(stats, hits, turrets, remarks)
    shields = 0 if stand_in else _count("shields", stats["shields"], 0, MAX_COUNT, remarks)
    is_nimble = len(numbers_in(stats["speed"])) > 1  # it sails, and turns before it moves
    return {
        "type": "escort" if is_escort else "defence" if is_defence else "capital",
        "battleship": is_battleship,
        "hits": hits,
        "speed": speed,
        "turn": _turn(stats["turns"], is_nimble, remarks) if speed else 0,
        "turn_after": 0 if is_escort or is_nimble or not speed else 15 if is_battleship else 10,
        "radius": _LARGE_BASE if is_battleship or hits > 10 or shields > 2 else _SMALL_BASE,
        "shields": stand_in or shields,
        **_armour(stats["armour"], remarks),
        "turrets": turrets,
    }


def _in_place_of_shields(stats: dict[str, str], hits: int, turrets: int, remarks: Remarks) -> int:
    """The shields that stand in for another defence, which the ship's points have paid for."""
    if re.search(r"(?i)field|^\d\+", stats["shields"]):
        hits_each = 3 if "field" in stats["shields"].lower() else 6  # a save comes with 6+ Armour
        defence, shields = stats["shields"], min(_MOST_STAND_INS, max(1, hits // hits_each))
    elif stats["shields"].lower() in _NOTHING and "spore" in stats["turrets"].lower() and turrets:
        defence, shields = stats["turrets"], turrets
    else:
        return 0
    remarks.note(f"has {counted(shields, 'shield')} to stand in for '{defence}'")
    return shields


def _count(what: str, text: str, low: int, high: int, remarks: Remarks) -> int:
    found = re.match(r"\d{1,6}(?![\d+])", text)  # "4+ Save" is a roll, and no count
    value = remarks.within(what, int(found[0]) if found else low, low, high)
    if not text.isdecimal() and (low or text.lower() not in _NOTHING):
        remarks.note(f"{what} '{text}' became {value}")
    return value


def _speed(text: str, remarks: Remarks) -> int:
    speeds = sorted(numbers_in(text)) or [0]
    speed = remarks.within("speed", speeds[len(speeds) // 2], 0, MAX_SPEED)
    if len(numbers_in(text)) != 1 and text.lower() not in _NOTHING:
        remarks.note(f"speed '{text}' became {speed} cm")
    return speed


def _turn(text: str, is_nimble: bool, remarks: Remarks) -> int:
    if text.lower() in _NOTHING:
        return 0
    given = numbers_in(text)[:1]
    steps = math.ceil(given[0] / TURN_STEP) if given else 2 if is_nimble else 1
    if given != [turn := TURN_STEP * min(2, steps)]:
        remarks.note(f"turns '{text}' became {turn}°")
    return turn


def _armour(text: str, remarks: Remarks) -> dict[str, int]:
    """Such as "6+Front/ 5+", "5+/6+ Prow" or "Prow 6+, 5+ sides, 4+ rear"."""
    found: dict[str, int] = {}
    for part in re.split(r"[/,;(]", text.lower()):
        for roll, words in re.findall(r"(\d)(\D*)", part):
            words = part if len(numbers_in(part)) == 1 else words
            is_prow, is_rear = re.search("front|prow|fore|def", words), re.search("rear|aft", words)
            key = "prow_armour" if is_prow else "rear_armour" if is_rear else "armour"
            if key == "armour" and key in found:  # "6+/5+", with the prow first
                found["prow_armour"] = found.pop(key)
                remarks.note(f"took the first of armour '{text}' as the prow's")
            found.setdefault(key, remarks.within("armour", int(roll), 2, 6))
    if "armour" not in found:
        found["armour"] = min(found.values(), default=5)
        remarks.note(f"armour '{text}' became {found['armour']}+")
    return {
        key: found.get(key, found["armour"]) for key in ("armour", "prow_armour", "rear_armour")
    }
