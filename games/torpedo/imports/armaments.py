"""A Gothic ship's weapons. Only a weapon's name tells its kind and its mount."""

import re
from dataclasses import dataclass, field
from typing import Any

from ....scenarios.imports.battlescribe.selections import Profile
from ....scenarios.imports.section import Remarks
from ..rules.codes import MAX_GUNS, MAX_STRENGTH, MAX_TABLE, MAX_TORPEDO_SPEED
from .hulls import numbers_in

TORPEDOES, BAYS, NOVA = "torpedoes", "bays", "nova cannon"
_USUAL_TORPEDO_SPEED = 30
# Each kind, what names it, and what is only like it. The patterns allow for common slips.
_KINDS = (
    (BAYS, r"launch ?bay|\bbays?\b|hangar", ""),
    (TORPEDOES, "orpedo", "gravitic la|missile"),
    (NOVA, "nova cannon", ""),
    ("bombardment cannon", "bombard", ""),
    ("lance", "(?<!pulsar )(?<!phantom )lance", "lance|ion cannon|whip|bio.?plasma|warp cannon"),
    ("battery", "batter|weapons profile", "gunz|railgun|lightning arc"),
)
_MOUNTS = {
    "starboard": "starbo", "port": r"(?<!trans)port\b", "prow": "prow", "dorsal": "dorsal",
    "keel": "keel", "aft": r"\b(aft|rear|stern)\b",
}  # fmt: skip
_ARCS = {
    "front": r"front|fore|^f$", "port": "left|port", "starboard": "[rf]ight|starb",
    "rear": "rear|aft",
}  # fmt: skip
_USUAL_ARCS = {
    "prow": ["front"], "port": ["port"], "starboard": ["starboard"], "aft": ["rear"],
    "dorsal": ["front", "port", "starboard"], "keel": list(_ARCS),
}  # fmt: skip
_CRAFT = {
    "fighters": "fur[iy]|fight|intercept|swiftdeath|darkstar|nightwing|barracuda|raptor",
    "bombers": "starhawk|bomb|bomm|doomfire|eagle|phoenix|manta|razorwing",
    "assault-boats": "shark|dreadclaw|boat|slavebringer|vampire",
    "gunships": "th.?nderha|gunship",
}


def is_armament(profile: Profile) -> bool:
    """One that was given the wrong type of profile still starts with its range."""
    is_mistyped = len(profile.values) == 3 and re.match(r"[\d-]+ ?cm \d", profile.text)
    return bool(is_mistyped) or any(key.startswith("firepower") for key in profile.stats)


def _stat(profile: Profile, word: str) -> str:
    in_order: dict[str, str] = dict(
        zip(("range", "firepower", "arc"), profile.values.values(), strict=False)
    )
    named = (each for key, each in profile.stats.items() if word in key)
    return " ".join(next(named, in_order.get(word, "")).split())


def kind_named(name: str) -> str:
    """Or "", for a weapon that isn't played here."""
    patterns = ((kind, "|".join(filter(None, names))) for kind, *names in _KINDS)
    return next((kind for kind, pattern in patterns if re.search(pattern, name.lower())), "")


def weapon_of(profile: Profile, remarks: Remarks) -> dict[str, Any] | None:
    """A gun's keys, with its arcs always given. Torpedoes are a kind too."""
    name, reach = profile.name.lower(), numbers_in(_stat(profile, "range"))
    kind = kind_named(name)
    if not kind or not (strength := 1 if kind == NOVA else _strength(profile, remarks)):
        remarks.leave_out(profile.name)
        return None
    if not any(re.search(own, name) for each, own, _ in _KINDS if each == kind):
        plain = kind if kind == TORPEDOES else f"a {kind}"
        remarks.list_name(f"treated {{}} as {plain}", profile.name)
    text = _stat(profile, "arc").lower()
    arcs = [arc for arc, pattern in _ARCS.items() if re.search(pattern, text)]
    arcs = list(_ARCS) if re.search("all|round|360|quadrant", text) else arcs
    if "quadrant" in name:
        remarks.list_name("has one each of {}, which serves every quadrant", profile.name)
    by_arcs = next((mount for mount, usual in _USUAL_ARCS.items() if usual == arcs), "dorsal")
    named = (mount for mount, pattern in _MOUNTS.items() if re.search(pattern, name))
    mount = next(named, "dorsal" if by_arcs == "keel" else by_arcs)
    gun: dict[str, Any] = {"mount": mount, "kind": kind, "strength": strength}
    if kind == BAYS:
        return gun
    if not reach and kind != TORPEDOES:
        remarks.list_name("guessed a range of 30 cm for {}", profile.name)
    gun["range"] = remarks.within(
        f"the range of '{profile.name}'", max(reach or [30]), 1, MAX_TABLE
    )
    return gun | {"arcs": arcs or _USUAL_ARCS["prow" if kind == TORPEDOES else mount]}


def _strength(profile: Profile, remarks: Remarks) -> int:
    text = _stat(profile, "firepower")[:60]
    if dice := re.match(r"(?i)(\d?)d(\d)(?: ?\+ ?(\d{1,3}))?", text):
        value = int(dice[1] or 1) * (int(dice[2]) + 1) // 2 + int(dice[3] or 0)
        remarks.list_name("took the average, rounded down, of the dice for {}", profile.name)
    elif found := re.match(r"\d{1,6}", text):
        value = int(found[0])
        if re.search(r"\bor\b|/", text):
            remarks.note(f"the strength '{text}' of '{profile.name}' became {value}")
    else:
        return 0
    return remarks.within(f"the strength of '{profile.name}'", value, 0, MAX_STRENGTH)


@dataclass
class Armament:
    """All of one ship's weapons."""

    remarks: Remarks
    guns: list[dict[str, Any]] = field(default_factory=list)
    torpedoes: int = 0
    craft: dict[str, int | None] = field(default_factory=dict)  # with any speed that is given
    has_starred: bool = False

    def add(self, profile: Profile) -> None:
        if profile.name.endswith("*"):  # a footnote's mark, for weapons that replace each other
            if self.has_starred:
                return self.remarks.leave_out(profile.name, "taken to replace another starred one")
            self.has_starred = True
        if (gun := weapon_of(profile, self.remarks)) is None:
            return
        if gun["kind"] == TORPEDOES:
            self.torpedoes += gun["strength"]
            if gun["arcs"] != ["front"] or gun["range"] != _USUAL_TORPEDO_SPEED:
                self.remarks.list_name("gave {} the usual speed and arc of torpedoes", profile.name)
            if "board" in _stat(profile, "range").lower():
                self.remarks.leave_out("Boarding torpedoes", "a ship carries one kind")
        elif len(self.guns) == MAX_GUNS:
            self.remarks.leave_out(profile.name, f"a ship has at most {MAX_GUNS} guns")
        else:
            self.guns.append(gun)
            if gun["kind"] == BAYS:
                self._add_craft(profile)

    def _add_craft(self, profile: Profile) -> None:
        listed = re.findall(r"([^\d:]{0,60}):? ?(\d{1,3}) ?(?:cm)?", _stat(profile, "range"))
        for given, speed in ((name.strip(" ,/"), speed) for name, speed in listed):
            name = given or _stat(profile, "firepower")  # as in "3 Thunderhawks"
            kinds = [kind for kind, pattern in _CRAFT.items() if re.search(pattern, name.lower())]
            if not kinds or "torpedo" in name.lower():
                self.remarks.leave_out(given[:60])
                continue
            for kind in kinds:
                kept = self.remarks.within("a craft's speed", int(speed), 1, MAX_TORPEDO_SPEED)
                self.craft.setdefault(kind, kept)

    def as_data(self, is_defence: bool) -> dict[str, Any]:
        guns = sorted(self.guns, key=lambda gun: (list(_MOUNTS).index(gun["mount"]), str(gun)))
        data: dict[str, Any] = {
            "guns": [_written(each, is_defence) for each in guns],
            "torpedoes": self.remarks.within("its salvo", self.torpedoes, 0, MAX_STRENGTH),
        }
        if any(gun["kind"] == BAYS for gun in guns):
            craft = self.craft
            if not any(craft.values()):  # its bays list none, though it may have bought boats
                self.remarks.note("guessed that it launches fighters and bombers")
                craft = {"fighters": None, "bombers": None} | craft
            data["craft"] = [f"{k}@{craft[k]}" if craft[k] else k for k in _CRAFT if k in craft]
        return data


def _written(gun: dict[str, Any], is_defence: bool) -> Any:
    """As short text, where that says it all."""
    if gun["kind"] == BAYS:
        return "{mount} bays {strength}".format(**gun)
    is_usual = gun["arcs"] == _USUAL_ARCS["keel" if is_defence else gun["mount"]]
    return "{mount} {kind} {strength}@{range}".format(**gun) if is_usual else gun
