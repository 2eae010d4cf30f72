"""The keys of what a void scenario can define and name: classes, weapons and special rules."""

import re
from collections.abc import Container
from typing import Annotated, Any

from pydantic import AfterValidator, Field, model_serializer

from ....rules.core.action_space import slug
from ....scenarios.files.spelling import loose_key
from ....scenarios.schema.catalogue import Definition
from ....scenarios.schema.model import Model, Name, Named, choice, key
from ....scenarios.schema.quantities import stock, whole
from ..rules.codes import MAX_POINTS, MAX_WEAPONS, Mount, Range, ShipClass, WeaponKind
from ..rules.throws import DiceText

MAX_SPECIAL_RULES = 8  # in one list

CLASS_CHOICE = choice(ShipClass, destroyer=ShipClass.FRIGATE, transport=ShipClass.RAIDER)
KIND_CHOICE = choice(
    WeaponKind, torpedoes=WeaponKind.TORPEDO, squadron=WeaponKind.HANGAR,
    macrobatteries=WeaponKind.MACROBATTERY, lances=WeaponKind.LANCE,
    torpedo_tube=WeaponKind.TORPEDO, torpedo_tubes=WeaponKind.TORPEDO,
)  # fmt: skip
_MOUNTED = re.compile(rf"({'|'.join(map(slug, Mount))})[\s_‐–—-]+(.+)", re.IGNORECASE)


def _respelt_if_stock(choices: Any, kept: Container[str] = ()) -> AfterValidator:
    """Aliases that are `kept` don't become the word that they stand for."""

    def respelt(name: str) -> str:
        if loose_key(name) in kept:
            return loose_key(name)
        try:
            return slug(choices.read(name))
        except ValueError:
            return name

    return AfterValidator(respelt)


ClassName = Annotated[Named, _respelt_if_stock(CLASS_CHOICE, CLASS_CHOICE.aliases)]
KindName = Annotated[Named, _respelt_if_stock(KIND_CHOICE)]
RuleNames = Annotated[list[Named], Field(max_length=MAX_SPECIAL_RULES)]
StockPoints = Annotated[int, stock(whole(0, MAX_POINTS))]
Hull = Annotated[int, stock(whole(1, MAX_POINTS, "Damage taken goes in 'hull_left'."))]
Share = Annotated[int, whole(0, MAX_POINTS, f"For all of them, write {MAX_POINTS}.")]
RangeChoice = Annotated[Range, choice(Range)]
MountChoice = Annotated[Mount, choice(Mount)]


class SpecialRuleFile(Definition):
    """A special rule. It adds to the rules of a weapon's kind, as in '{name: Melta, ignores_armour:
    3}'. The numbers of several rules add up."""

    ignores_shields: Share | None = key(None, "The points of Shields that it passes through.")
    ignores_armour: Share | None = key(None, "The points of Armour that it ignores.")
    ignores_turrets: Share | None = key(None, "The Turrets that it evades.")
    drains_shields: Share | None = key(None, "The further Shields that each hit takes.")
    interceptable: bool | None = key(None, "Whether Turrets lessen its damage, as a torpedo's.")
    runs_on: bool | None = key(None, "Whether it can hit a ship behind, as a torpedo can.")
    must_reload: bool | None = key(None, "Whether it must be reloaded, as a torpedo tube must.")


class WeaponTypeFile(Definition):
    """A weapon of your own. That is the top-level list. A new one needs a 'kind' or a 'like', as
    in '{name: Sunlance, like: lance, damage: 1d10+2}'. A ship then lists, say, 'prow Sunlance'."""

    kind: Annotated[WeaponKind, KIND_CHOICE] | None = key(None, "The rules that it follows.")
    mount: MountChoice | None = key(
        None, "Where it is mounted, unless a ship says.", unlisted="hangar"
    )
    reach: RangeChoice | None = key(None, "How far it fires, if not as usual for its kind.")
    damage: DiceText | None = key(None, "Its dice, in place of the ship's.")
    special: RuleNames | None = key(
        None,
        "Its special rules: 'ignores shields', 'ignores armour', 'ignores turrets', 'drains "
        "shields', 'interceptable', 'runs on', 'must reload' or any of 'special_rules'.",
    )


class FittedFile(Model):
    """A weapon on a ship. That is a ship's list, or a class's. Text such as 'prow lance' or
    'hangar' gives its mount and kind."""

    kind: KindName = key(
        ..., "What it is: 'macrobattery', 'lance', 'torpedo', 'hangar' or one of 'weapons'."
    )
    mount: MountChoice | None = key(
        None, "Where it is mounted. A hangar needs none.", unlisted="hangar"
    )
    name: Name | None = key(None, "A name of its own, or else its mount and kind.")
    reach: RangeChoice | None = key(None, "How far it fires, if not as usual for its kind.")
    damage: DiceText | None = key(None, "Its own dice, in place of its kind's or the ship's.")
    special: RuleNames | None = key(None, "Special rules, beside those of its kind.")

    phrase = ".+"

    @classmethod
    def from_text(cls, text: str) -> Any:
        """Such as "prow lance", or "hangar"."""
        found = _MOUNTED.fullmatch(text)
        return {"kind": found[2], "mount": found[1].lower()} if found else {"kind": text}

    @model_serializer(mode="wrap")
    def _as_text(self, serialize: Any) -> Any:
        data = serialize(self)
        text = f"{data.get('mount', '')} {data['kind']}".strip()
        return text if self.from_text(text) == data else data


class ClassFile(Definition):
    """A ship class. A new one needs a 'like', or else 'hull' and 'damage', as in '{name: Grand
    cruiser, like: battlecruiser, hull: 14}'."""

    size: Annotated[ShipClass, CLASS_CHOICE] | None = key(
        None,
        "The stock class that it counts as, when it is hit or boarded. Without a 'like', a "
        "frigate if left out.",
    )
    hull: Hull | None = key(None, "Its Hull.")
    shields: StockPoints | None = key(None, "Its Shields.")
    armour: StockPoints | None = key(None, "Its Armour.")
    turrets: StockPoints | None = key(None, "Its Turrets.")
    damage: DiceText | None = key(None, "Its Damage, such as '1d10+2'.")
    weapons: Annotated[list[FittedFile], Field(max_length=MAX_WEAPONS)] | None = key(
        None, "Its weapons, in place of a broadside and a prow macrobattery."
    )
    special: RuleNames | None = key(None, "Special rules for all its weapons.")
