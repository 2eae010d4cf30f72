"""The kinds of value that a void dancing scenario's keys take."""

import re
from typing import Annotated, Any

from pydantic import AfterValidator, Field, PlainValidator, WithJsonSchema

from ....scenarios.files.spelling import loose_key
from ....scenarios.schema.catalogue import Catalogue
from ....scenarios.schema.model import Name, choice
from ....scenarios.schema.quantities import Measure, is_signed, percent, stock, whole
from ..rules import codes
from ..rules.codes import MAX_SHIPS, PARTS, Blast, CriticalEffect


def as_stock(catalogue: Catalogue[Any]) -> AfterValidator:
    """For `Annotated`: any spelling of a stock thing's name is kept as the usual one."""
    names = {each.name: each.name for each in catalogue.stock} | dict(catalogue.aliases)
    usual = {loose_key(name): own for name, own in names.items()}
    return AfterValidator(lambda name: usual.get(loose_key(name), name))


def read_damage(text: str) -> tuple[int, int, int]:
    """The dice, their sides and the bonus."""
    found = re.fullmatch(r"(\d?)d(5|10)(?:\+(\d\d?))?", "".join(text.lower().split()))
    if found:
        dice, sides, bonus = int(found[1] or 1), int(found[2]), int(found[3] or 0)
        if 1 <= dice <= codes.MAX_DICE and bonus <= codes.MAX_BONUS:
            return dice, sides, bonus
    limits = f"up to {codes.MAX_DICE} d5s or d10s, and up to +{codes.MAX_BONUS}"
    raise ValueError(f"must be dice such as 1d10+2 ({limits}), not {text[:60]!r}.")


def _damage(text: str) -> str:
    read_damage(text)
    return text


def _skill(value: Any) -> int | str:
    """A bonus stays text, such as "+20", so that it follows the crew's rating."""
    if is_signed(value) or (isinstance(value, int) and value < 0):
        return f"{percent(-99, 99).read(value):+}"
    return int(percent(1, 100).read(value))


_SKILL = {
    "type": "integer",
    "minimum": -99,
    "maximum": 100,
    "x-unit": "PERCENT",
    "x-unsigned": True,
}
_DAMAGE = {"type": "string", "pattern": r"^[0-9]? *[dD] *(5|10) *(\+ *[0-9]{1,2})?$"}
Damage = Annotated[str, AfterValidator(_damage), WithJsonSchema(_DAMAGE)]
SkillRating = Annotated[Any, PlainValidator(_skill), WithJsonSchema(_SKILL)]
Hull = Annotated[int, stock(whole(1, codes.MAX_POINTS, "Damage goes in 'hull_left'."))]
StockCount = Annotated[int, stock(whole(0, codes.MAX_COUNT))]
Points = Annotated[int, whole(0, codes.MAX_POINTS)]
CrewLeft = Annotated[int, stock(percent(1, codes.MAX_CREW))]
CrewLost = Annotated[int, percent(0, codes.MAX_CREW)]
Bonus = Annotated[int, percent(0, codes.MAX_POINTS)]
Count = Annotated[int, whole(0, codes.MAX_COUNT)]
PositiveCount = Annotated[int, whole(1, codes.MAX_COUNT)]
Modifier = Annotated[int, percent(0, codes.MAX_MODIFIER)]
Signed = Annotated[int, percent(-codes.MAX_MODIFIER, codes.MAX_MODIFIER)]
Speed = Annotated[int, whole(0, codes.MAX_SPEED, unit=Measure.VU)]
RoundNumber = Annotated[int, whole(1, codes.MAX_ROUNDS)]
BlastChoice = Annotated[Blast, choice(Blast)]
EffectChoice = Annotated[CriticalEffect, choice(CriticalEffect)]
ShipNames = Annotated[list[Name], Field(max_length=MAX_SHIPS)]
PartNames = Annotated[list[Name], Field(max_length=PARTS)]
