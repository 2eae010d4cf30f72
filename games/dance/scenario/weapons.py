"""Weapons and their qualities: the keys that define and mount them, and the stock ones."""

import re
from typing import Annotated, Any

from pydantic import Field, model_serializer

from ....scenarios.files.spelling import plain_key
from ....scenarios.schema.catalogue import Catalogue, Definition, named
from ....scenarios.schema.model import Model, Name, Named, choice, key
from ....scenarios.schema.quantities import Measure, stock, whole
from ..rules import codes
from ..rules.codes import Craft, Mount, WeaponKind
from .values import Count, Damage, EffectChoice, Modifier, PositiveCount, Signed, as_stock

MAX_QUALITIES = 6


class QualityFile(Definition):
    """A weapon quality. A weapon's bonuses add up, and for the rest its last quality counts."""

    accuracy: Signed | None = key(None, "What it adds to the roll to hit.")
    penetration: Annotated[int, whole(0, codes.MAX_MODIFIER)] | None = key(
        None, "The Armour that it ignores, for the whole of a salvo in which it hits."
    )
    hit_degrees: PositiveCount | None = key(
        None, "For a battery or a lance, the degrees for each further hit."
    )
    critical: EffectChoice | None = key(
        None,
        "Whether its criticals are one higher on the table, always a fire, or strike twice on a 1 "
        "or 2.",
    )
    slow: bool | None = key(None, "Whether a battery or a lance misses a turn to reload.")
    guided: bool | None = key(None, "Whether torpedoes have the test for guidance.")


def _quality(name: str, **effects: Any) -> QualityFile:
    return QualityFile.model_validate({"name": name} | effects)


QUALITIES = Catalogue(
    "qualities",
    "a weapon quality",
    [
        _quality("piercing", penetration=3),
        _quality("rapid", hit_degrees=2),
        _quality("destructive", critical="heavy"),
        _quality("incendiary", critical="fire"),
        _quality("vaporising", critical="two-components"),
        _quality("slow", slow=True),
        _quality("guided", guided=True),
    ],
    _quality("plain"),
    {"vaporizing": "vaporising"},
)
QualityNames = Annotated[
    list[Annotated[Named, as_stock(QUALITIES)]], Field(max_length=MAX_QUALITIES)
]


class WeaponStats(Model):
    """A weapon's numbers. They serve both in a ship's list and in the top-level one. Those that
    are left out are those of its kind."""

    strength: Annotated[int, stock(whole(1, codes.MAX_STRENGTH))] | None = key(
        None, "The most hits that it can score, or the squadrons that a bay launches at once."
    )
    damage: Damage | None = key(
        None,
        "Up to three d5s or d10s and up to +30, such as '1d10+2'. A battery's is 1d10 and a bonus.",
    )
    crit: Annotated[int, whole(0, 11)] | None = key(
        None, "The degrees that score a critical, or for torpedoes the face of a die. 0 is never."
    )
    range: Annotated[int, stock(whole(1, codes.MAX_POINTS, unit=Measure.VU))] | None = key(
        None, "Its range. A landing bay has none."
    )
    rating: Modifier | None = key(None, "For torpedoes and attack craft, the bonus to their test.")
    salvoes: Count | None = key(None, "For torpedoes, the salvoes that the tubes hold.")
    craft: Annotated[Craft, choice(Craft)] | None = key(None, "What a landing bay holds.")
    squadrons: Count | None = key(
        None, "How many a landing bay holds. If left out, three times its Strength, up to 9."
    )
    qualities: QualityNames | None = key(
        None, "Its qualities, stock or the scenario's own, in place of those of its kind."
    )


class WeaponKindFile(WeaponStats, Definition):
    """A kind of weapon. This is for the top-level list. With no 'like', it starts as the first
    stock one of its type."""

    type: Annotated[WeaponKind, choice(WeaponKind, macrocannon=WeaponKind.MACROBATTERY)] | None = (
        key(None, "The rules that it fires by.")
    )


def _kind(name: str, kind: str, damage: str | None, **stats: Any) -> WeaponKindFile:
    return WeaponKindFile.model_validate({"name": name, "type": kind, "damage": damage} | stats)


_STOCK = [
    _kind("macrocannon", "macrobattery", "1d10+2", strength=3, crit=5, range=6),
    _kind("broadside", "macrobattery", "1d10+2", strength=6, crit=5, range=6),
    _kind("laser-battery", "macrobattery", "1d10+2", strength=4, crit=4, range=9),
    _kind(
        "plasma-battery",
        "macrobattery",
        "1d10+4",
        strength=4,
        crit=4,
        range=5,
        qualities=["vaporising"],
    ),
    _kind(
        "melta-battery",
        "macrobattery",
        "1d10+4",
        strength=3,
        crit=4,
        range=4,
        qualities=["incendiary"],
    ),
    _kind(
        "missile-battery", "macrobattery", "1d10+1", strength=5, crit=6, range=6, qualities=["slow"]
    ),
    _kind(
        "bombardment-cannon",
        "macrobattery",
        "1d10+6",
        strength=3,
        crit=2,
        range=4,
        qualities=["destructive"],
    ),
    _kind("lance", "lance", "1d10+4", strength=1, crit=3, range=6),
    _kind("lance-battery", "lance", "1d10+4", strength=2, crit=3, range=6),
    _kind("torpedoes", "torpedoes", "2d10+14", strength=4, crit=10, range=60),
    _kind(
        "guided-torpedoes",
        "torpedoes",
        "2d10+14",
        strength=4,
        crit=10,
        range=60,
        qualities=["guided"],
    ),
    _kind("nova-cannon", "nova-cannon", "2d5+4", strength=1, crit=0, range=40),
    _kind("bomber-bay", "landing-bay", "1d10+4", strength=2, crit=4, rating=0, craft="bombers"),
    _kind(
        "assault-bay", "landing-bay", "1d10+4", strength=2, crit=4, rating=5, craft="assault-boats"
    ),
    _kind("fighter-bay", "landing-bay", "1d10+4", strength=2, crit=4, rating=10, craft="fighters"),
]
WEAPONS = Catalogue(
    "weapons",
    "a kind of weapon",
    _STOCK,
    _STOCK[0],
    {
        "macrobattery": "macrocannon",
        "torpedo": "torpedoes",
        "torpedo-tubes": "torpedoes",
        "guided-torpedo": "guided-torpedoes",
        "landing-bay": "bomber-bay",
    },
)
KindName = Annotated[Named, as_stock(WEAPONS)]


class WeaponFile(WeaponStats):
    """A ship's weapon. Text such as 'dorsal laser battery' gives its mount and kind. For more,
    write '{kind: lance, mount: prow, strength: 2}'. Other keys call it by its name, or else by a
    label such as 'prow lance', or 'dorsal macrocannon 2' if there are several."""

    kind: KindName = key(..., "A stock kind, such as 'lance', or one of the scenario's 'weapons'.")
    mount: Annotated[Mount, choice(Mount)] = key(..., "Where it is mounted.")
    name: Name = key("", "A name of its own.")

    phrase = "{mount}[ _-]+.+"

    @classmethod
    def from_text(cls, text: str) -> Any:
        """Such as "dorsal laser battery"."""
        mount, *kind = re.split(r"[\s_‐–—−-]+", text, maxsplit=1)
        if not "".join(kind) or named(text, WEAPONS.stock):
            raise ValueError("needs a mount and a kind, as in 'dorsal macrocannon'.")
        return {"kind": kind[0], "mount": plain_key(mount)}

    @model_serializer(mode="wrap")
    def _as_text(self, serialize: Any) -> Any:
        data = serialize(self)
        if data.keys() <= {"kind", "mount"} and self.kind[0].isalnum():
            return f"{data['mount']} {spoken_name(self.kind, WEAPONS)}"
        return {each: data[each] for each in ("name", "kind", "mount") if each in data} | data


def spoken_name(name: str, catalogue: Catalogue[Any]) -> str:
    """A stock one's hyphens are spaces. A scenario's own is as it was typed."""
    return name.replace("-", " ") if any(each.name == name for each in catalogue.stock) else name
