"""The kinds of value that a torpedo run scenario's keys take."""

from typing import Annotated, Any

from pydantic import AfterValidator, Field

from ....scenarios.files.spelling import plain_key
from ....scenarios.schema.model import AlsoText, choice
from ....scenarios.schema.quantities import Measure, centimetres, stock, whole
from ..rules import codes
from ..rules.codes import (
    MAX_BLAST,
    MAX_BONUS,
    MAX_COUNT,
    MAX_HITS,
    MAX_ROUNDS,
    MAX_STRENGTH,
    MAX_TABLE,
    Arc,
    Aspect,
    Craft,
    Critical,
    Side,
    SpecialOrder,
    Torpedo,
)
from ..text.words import CRITICAL_NAMES


def _in_steps(degrees: int) -> int:
    if degrees % codes.TURN_STEP:
        raise ValueError(f"must be 0, 45 or 90, not {degrees}.")
    return degrees


def _two_numbers(value: Any) -> Any:
    value = value.strip("()").split(", ") if isinstance(value, str) else value
    if not isinstance(value, list | tuple) or len(value) != 2:
        raise ValueError("must be two numbers in cm, across and then up the table: [90, 15].")
    return value


def flag_as_count(value: Any) -> Any:
    words = {"true": 1, "yes": 1, "on": 1, "false": 0, "no": 0, "off": 0}
    return words.get(plain_key(value), value) if isinstance(value, str | bool) else value


Length = Annotated[float, centimetres(0, MAX_TABLE)]
Spot = Annotated[list[Length], Field(min_length=2, max_length=2), AlsoText(".+, .+", _two_numbers)]
Heading = Annotated[
    int, whole(-360, 360, unit=Measure.DEGREES), AfterValidator(lambda at: at % 360)
]
Count = Annotated[int, whole(0, MAX_COUNT)]
Armour = Annotated[int, stock(whole(2, 6))]
StockCount = Annotated[int, stock(whole(0, MAX_COUNT))]
Hits = Annotated[int, stock(whole(1, MAX_HITS, "Damage taken goes in 'hits_left'."))]
Leadership = Annotated[int, stock(whole(2, 12))]
Strength = Annotated[int, whole(1, MAX_STRENGTH)]
RoundNumber = Annotated[int, whole(1, MAX_ROUNDS)]
SideChoice = Annotated[Side, choice(Side)]
AspectChoice = Annotated[Aspect, choice(Aspect, moving_away=Aspect.AWAY)]
AspectList = Annotated[list[AspectChoice], Field(max_length=len(Aspect))]
TorpedoChoice = Annotated[Torpedo, choice(Torpedo)]
OrderChoice = Annotated[SpecialOrder, choice(SpecialOrder)]
CriticalChoice = Annotated[
    Critical, choice(Critical, **{plain_key(name): code for code, name in CRITICAL_NAMES.items()})
]
Turn = Annotated[int, whole(0, 90, unit=Measure.DEGREES), AfterValidator(_in_steps)]
Amount = Annotated[int, whole(0, MAX_BLAST)]
Bonus = Annotated[int, whole(0, MAX_BONUS)]
Squadrons = Annotated[int, whole(0, codes.MAX_WAVE)]
CraftChoice = Annotated[
    Craft,
    choice(
        Craft,
        fighter=Craft.FIGHTERS,
        bomber=Craft.BOMBERS,
        assault_boat=Craft.ASSAULT_BOATS,
        gunship=Craft.GUNSHIPS,
    ),
]
CraftSpeed = Annotated[int, whole(1, codes.MAX_TORPEDO_SPEED, unit=Measure.CM)]
ArcList = Annotated[
    list[Annotated[Arc, choice(Arc, left=Arc.PORT, right=Arc.STARBOARD, aft=Arc.REAR)]],
    Field(min_length=1, max_length=len(Arc)),
]
