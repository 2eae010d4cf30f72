"""The rules in an item's description. Neither system has fields for most of them."""

import re
from collections.abc import Iterator
from typing import Any

_STATS = {
    "speed": "speed",
    "manoeuvrability": r"man[oe]+u?ve?rability",
    "detection": r"detecti(?:on|ng)",
    "prow_armour": r"armou?r (?:on |to )?(?:the )?(?:fore|front|prow)",
    "armour": r"armou?r(?! (?:on |to )?(?:the )?(?:fore|front|prow))",
    "hull": "hull integrity",
    "turrets": "turret rating",
    "morale": "morale(?! loss)",
    "crew": "crew rating",
    "morale_loss": r"morale loss(?:es)?",
    "population_loss": r"crew loss(?:es)?",
}
_WHOSE = r"(?:(?:all|the|ship|ship's|crew(?! rating| loss)) ){0,3}"
_TESTS = {
    "ballistic_skill": r"(?:bs|ballistic skill) tests to fire|ship weapon ballistic skill",
    "pilot": r"piloting and navigation",
    "command": r"command tests (?:made|aboard)",
    "medicae": r"medicae tests performed",
    "repairing": r"tech-use tests to repair|repair attempts",
    "raiding": r"command tests (?:during|for|involving) hit and run",
    "repelling": r"command tests to defend",
}
_CONDITIONAL = re.compile(
    r"\b(?:when|while|if|unless|once|within|until|can|may|poor|good|best|for a)\b(?! ramming)"
)
_COUNTS = {"one": 1, "single": 1, "two": 2, "three": 3, "triple": 3}
_QUALITIES = {
    "piercing": r"\bpen 3|armou?r by 3|\bpiercing",
    "rapid": r"per two degrees|\brapid\b",
    "destructive": r"\+1 to crit|\bdestructive",
    "incendiary": r"fire!\W{0,2} critical|\bincendiary",
    "vaporising": r"two components|\bvapori[sz]",
    "slow": r"every other turn|\bslow\b",
    "guided": r"\bguided\b",
}
# Where a weapon may be fitted, and what is so of all weapons of its kind.
_NO_NEW_RULE = (
    r"must (?:occupy|mount)|only mount|ignore armou?r|rules block|holds up to|can store|reroll"
    r"|isn't perm|^damage:|^\W*$"
)


def _sentences(text: str) -> list[str]:
    return re.split(r"(?<=\.) ", text.lower().replace("’", "'"))


def effects_in(text: str) -> dict[str, Any]:
    """What a component always does. A sentence with a condition in it is passed over."""
    if re.search(r"(?i)(?:free|extended) action,? can|can choose", text):
        return {}
    found: dict[str, Any] = {}
    for sentence in _sentences(text):
        if not _CONDITIONAL.search(sentence):
            found = dict(_changes(sentence)) | found
    return {key: change for key, change in found.items() if change}


def _changes(sentence: str) -> Iterator[tuple[str, Any]]:
    for key, stat in _STATS.items():
        if found := re.search(rf"(?<!\w)([+-]\d\d?) (?:to )?{_WHOSE}{stat}", sentence):
            yield key, int(found[1])
        elif found := re.search(rf"{stat} (are reduced )?by [+-]?(\d\d?)\b", sentence):
            verbs = re.findall("increas|decreas|reduc", sentence[: found.end()])
            if verbs:
                yield key, int(found[2]) * (1 if verbs[-1] == "increas" else -1)
    for key, test in _TESTS.items():
        if found := re.search(rf"([+-]\d\d?) to (?:all |opposed )?(?:{test})", sentence):
            yield key, int(found[1])
    if "ramming" in sentence and (dice := re.search(r"\b[1-3]d(?:5|10)\b", sentence)):
        yield "ram_damage", dice[0]


def number_in(text: str, pattern: str) -> int | None:
    """The number, in digits or as a word, at the # of a pattern."""
    number = rf"\b(\d{{1,3}}|{'|'.join(_COUNTS)})\b"
    found = re.search(pattern.replace("#", number), text.lower())
    return found and (_COUNTS.get(found[1]) or int(found[1]))


def qualities_in(text: str) -> tuple[str, ...]:
    return tuple(name for name, sign in _QUALITIES.items() if re.search(sign, text.lower()))


def has_other_rules(text: str) -> bool:
    """Whether a weapon's description says more than its kind and qualities do."""
    known = "|".join([_NO_NEW_RULE, *_QUALITIES.values()])
    return any(not re.search(known, each) for each in _sentences(text))


def spares_the_hull(text: str) -> bool:
    return bool(re.search(r"(?i)instead of (?:hull )?damag|n't (?:\w+ )?do hull damage", text))
