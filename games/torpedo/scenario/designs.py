"""The keys of what a torpedo run scenario can define: weapons, special rules and ship classes."""

import re
from typing import Annotated, Any

from pydantic import Field, model_serializer

from ....rules.core.action_space import slug
from ....scenarios.schema.catalogue import Definition
from ....scenarios.schema.model import Model, Name, Named, choice, key
from ....scenarios.schema.quantities import centimetres, stock, whole
from ..rules import codes
from ..rules.codes import (
    MAX_POINTS,
    MAX_SPEED,
    MAX_STRENGTH,
    MAX_TABLE,
    Craft,
    GunKind,
    Mount,
    ShipType,
)
from .values import (
    ArcList,
    Armour,
    Bonus,
    CraftChoice,
    CraftSpeed,
    Hits,
    Leadership,
    StockCount,
    Strength,
    TorpedoChoice,
    Turn,
)

MAX_SPECIAL_RULES = 8
Range = Annotated[float, centimetres(1, MAX_TABLE)]
_ARCS = "The arcs that it fires in, if not as usual for its mount."


class WeaponFile(Definition):
    """A weapon of your own. The stock ones are 'battery', 'lance', 'bombardment cannon', 'nova
    cannon' and 'bays'."""

    kind: Annotated[GunKind, choice(GunKind)] | None = key(
        None, "The rules that it follows; a battery's, if it isn't like another."
    )
    strength: Strength | None = key(None, "Its firepower, or its number of lances or bays.")
    range: Range | None = key(None, "Its range.")
    arcs: ArcList | None = key(None, _ARCS)


class GunFile(Model):
    """A gun. Text such as 'port battery 6@30' gives its mount, kind, strength and range. Other keys
    name it by a label such as 'port battery', or 'port battery 2' if there are several."""

    mount: Annotated[Mount, choice(Mount)] = key(..., "Where it is mounted.")
    kind: Named = key(..., "A stock weapon, or one of the scenario's 'weapons'.")
    strength: Strength | None = key(None, "Its firepower, or its number of lances or bays.")
    range: Range | None = key(None, "Its range, if not as its kind has it.")
    arcs: ArcList | None = key(None, _ARCS)
    name: Name = key("", "What the log calls it, in place of its kind.")

    phrase = "{mount}[ _-]+.+"

    @classmethod
    def from_text(cls, text: str) -> Any:
        found = re.fullmatch(r"([^\W_]+)[ _-](.+?)(?: (\d+))?(?: ?@ ?(.+))?", text)
        if not found or found[1].upper() not in Mount.__members__:
            raise ValueError(
                f"{text[:60]!r} isn't a gun. Write its mount, kind, strength and range, as in "
                "'port battery 6@30'."
            )
        return dict(zip(cls.model_fields, found.groups(), strict=False))

    @model_serializer(mode="wrap")
    def _as_text(self, serialize: Any) -> Any:
        if self.arcs or self.name or re.search(r"[\d@,]", self.kind):
            return serialize(self)
        reach = f"@{self.range:g}" if self.range else ""
        return f"{slug(self.mount)} {self.kind} {self.strength or ''}{reach}".strip()


class CraftFile(Model):
    """A kind of attack craft. Text such as 'bombers@25' gives its kind and speed."""

    kind: CraftChoice = key(..., "Its kind.")
    speed: CraftSpeed | None = key(None, "Its speed, if not as usual for its kind.")

    phrase = "{kind}( *@ *{speed})?"

    @classmethod
    def from_text(cls, text: str) -> Any:
        kind, _, speed = text.partition("@")
        return {"kind": kind.strip(), "speed": speed.strip() or None}

    @model_serializer
    def _as_text(self) -> str:
        return slug(self.kind) + (f"@{self.speed}" if self.speed else "")


class SpecialRuleFile(Definition):
    """A special rule of your own. A ship's bonuses add up, to 4 at most."""

    boarding: Bonus | None = key(None, "What it adds to the die in a boarding action.")
    raids: Bonus | None = key(None, "What it adds to each raid by its boats or torpedoes.")
    gunnery: Bonus | None = key(None, "The columns by which its batteries do better.")
    surge_dice: Bonus | None = key(None, "The extra dice that it rolls at Full Ahead.")
    ponderous: bool | None = key(None, "Whether it can't order New Heading.")
    ignores_prow_criticals: bool | None = key(None, "Whether a prow critical does nothing to it.")


class DesignFile(Model):
    """A ship's stats. What is left out is as its class has it."""

    type: Annotated[ShipType, choice(ShipType)] | None = key(
        None, "Its type. A defence must have no speed."
    )
    battleship: bool | None = key(
        None, "Whether a capital ship counts as bigger than a cruiser in a ram."
    )
    points: Annotated[int, stock(whole(1, MAX_POINTS))] | None = key(None, "Its value in points.")
    hits: Hits | None = key(None, "Its hits when undamaged.")
    speed: Annotated[float, stock(centimetres(0, MAX_SPEED))] | None = key(None, "Its speed.")
    turn: Turn | None = key(None, "How far it can turn: 0, 45 or 90.")
    turn_after: Annotated[float, centimetres(0, MAX_SPEED)] | None = key(
        None, "How far it must move before it turns."
    )
    radius: Annotated[float, centimetres(0.5, 10)] | None = key(None, "The radius of its base.")
    shields: StockCount | None = key(None, "Its shields.")
    armour: Armour | None = key(
        None,
        "The roll that damages it. This holds all round, unless the next two keys say otherwise.",
    )
    prow_armour: Armour | None = key(None, "The roll that damages it from ahead.")
    rear_armour: Armour | None = key(None, "The roll that damages it from astern.")
    turrets: StockCount | None = key(None, "Its turrets.")
    guns: Annotated[list[GunFile], Field(max_length=codes.MAX_GUNS)] | None = key(
        None, "All its guns and bays, as in '[port battery 6@30, prow nova cannon, port bays 2]'."
    )
    torpedoes: Annotated[int, stock(whole(0, MAX_STRENGTH))] | None = key(
        None, "The strength of its salvo."
    )
    torpedo: TorpedoChoice | None = key(None, "The kind of torpedo that it carries.")
    craft: Annotated[list[CraftFile], Field(min_length=1, max_length=len(Craft))] | None = key(
        None, "What its bays can launch. It is fighters and bombers in any stock class."
    )
    leadership: Leadership | None = key(None, "Its Leadership, if not as the rulings say.")
    special: Annotated[list[Named], Field(max_length=MAX_SPECIAL_RULES)] | None = key(
        None, "All its special rules: stock ones, or the scenario's 'special_rules'."
    )


class ClassFile(DesignFile, Definition):
    """A class of your own. One that isn't like another starts as an unarmed escort."""
