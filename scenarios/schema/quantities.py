"""Numbers as wargamers write them: 4+, +2, 30 cm, 6", 45%."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum
from typing import Any

from pydantic import GetCoreSchemaHandler, GetJsonSchemaHandler
from pydantic_core import core_schema

MAX_SHOWN = 60  # characters of a value, in a message

_NUMBER = re.compile(r"([+-]?) ?((?:[0-9]+(?:[.,][0-9]+)*\.?|\.[0-9]+)(?:e[+-]?[0-9]+)?) ?(\D*)")
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}([.,])[0-9]{3}(?:\1[0-9]{3})*")
_AS_TYPED = str.maketrans("−–”″’′º", "--\"\"''°", "_")


class Measure(Enum):
    """Each value is a pattern of what may follow the number."""

    NONE = r"\+{0,2}"  # a roll to make: 4+, or an invulnerable 5++
    CM = "cm|cms|centimetres?|centimeters?"
    INCHES = "\"|”|″|''|in|inch|inches"
    DEGREES = "°|º|deg|degrees?"
    PERCENT = r"%|percent|\+"
    VU = "vus?|void units?"

    @property
    def words(self) -> str:
        return "void units" if self is Measure.VU else self.name.lower()

    def fits(self, written: str) -> bool:
        return not written or re.fullmatch(self.value, written) is not None


def shown(value: Any) -> str:
    """A value that was given, for a message."""
    if isinstance(value, dict | list):
        return "a list" if isinstance(value, list) else "keys and values"
    text = str(value)[:MAX_SHOWN]
    return text if re.fullmatch(r"-?[0-9.]+", text) else repr(value)[:MAX_SHOWN]


def _split(value: Any) -> tuple[str, str] | None:
    """A number's text and its unit's."""
    if not isinstance(value, str) or len(value) > MAX_SHOWN:
        return None
    text = re.sub(r"^[“‘](.*)[”’]$", r"\1", " ".join(value.lower().split()))
    found = _NUMBER.fullmatch(unicodedata.normalize("NFKC", text.translate(_AS_TYPED)))
    return found and (found[1] + found[2], found[3])


def is_signed(value: Any) -> bool:
    parts = _split(value)
    return parts is not None and parts[0].startswith(("+", "-"))


class Measured(int):
    """A whole number with the unit that it was typed with, where only another key can say whether
    that is the right one."""

    unit = Measure.NONE


def keep_unit(value: Any, read: Callable[[Any], int]) -> int:
    """For `Annotated[int, whole(...), WrapValidator(keep_unit)]`."""
    digits, written = _split(value) or ("", "")
    unit = next((each for each in Measure if each.fits(written)), Measure.NONE)
    if unit is Measure.NONE:
        return read(value)
    number = Measured(read(digits))
    number.unit = unit
    return number


@dataclass(frozen=True)
class Quantity:
    """For `Annotated[int, ...]` or `Annotated[float, ...]`. Units are checked, never converted."""

    low: float
    high: float
    unit: Measure = Measure.NONE
    is_whole: bool = True
    is_share: bool = False  # so 25% is 0.25
    decimals: int = 12  # that are kept
    in_hundredths: bool = False  # so 0.255 is refused
    hint: str = ""
    is_stock: bool = False  # it replaces a stock number, so "+2" could be meant as 2 more

    def read(self, value: Any) -> float:
        number = self._number_in(value)
        if number is None or not self.low <= number <= self.high or (self.is_whole and number % 1):
            raise ValueError(f"must be {self._wanted}, not {shown(value)}. {self.hint}".strip())
        if self.is_stock and is_signed(value):
            raise ValueError(
                f"{shown(value)} could be {number:g}, or {number:g} more than usual. "
                "Write the number itself, without a sign."
            )
        if self.in_hundredths and abs(number * 100 - round(number * 100)) > 1e-9:
            raise ValueError(f"must be from 0 to 1, in steps of 0.01, not {number}.")
        return int(number) if self.is_whole else round(float(number), self.decimals)

    @property
    def _wanted(self) -> str:
        if self.is_whole:
            return f"a whole number from {self.low} to {self.high}"
        span = f"from {self.low:g} to {self.high:g}"
        if self.is_share:
            return f"{span}, or a percentage such as 25%"
        return span if self.unit is Measure.NONE else f"{span} {self.unit.words}"

    def _number_in(self, value: Any) -> Any:
        if not isinstance(value, str):
            return value if hasattr(value, "__float__") and not isinstance(value, bool) else None
        if (parts := _split(value)) is None:
            return None
        digits, unit = parts
        if not self.unit.fits(unit):
            return self._refuse_unit(value, unit)
        if grouped := _THOUSANDS.fullmatch(digits.lstrip("+-")):
            if digits.count(grouped[1]) > 1:
                digits = digits.replace(grouped[1], "")
            elif self.is_whole or grouped[1] == ",":
                raise ValueError(
                    f"{shown(value)} could be thousands or decimals. Write only the digits."
                )
        try:
            number = float(digits.replace(",", "."))
        except ValueError:
            return None
        return number / 100 if self.is_share and unit not in ("", "+") else number

    def _refuse_unit(self, value: str, written: str) -> None:
        """Says so where the unit is a known one. Anything else is just not a number."""
        if other := next((each for each in list(Measure)[1:] if each.fits(written)), None):
            here = "has no unit" if self.unit is Measure.NONE else f"is in {self.unit.words}"
            raise ValueError(
                f"{value!r} is in {other.words}, but this {here}. It must be {self._wanted}."
            )

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> Any:
        return core_schema.no_info_before_validator_function(self.read, handler(source))

    def __get_pydantic_json_schema__(self, schema: Any, handler: GetJsonSchemaHandler) -> Any:
        limits = {"minimum": self.low, "maximum": self.high, "x-unit": self.unit.name}
        limits |= {"x-step": 0.01} if self.in_hundredths else {}
        return handler(schema) | limits | ({"x-unsigned": True} if self.is_stock else {})


def whole(low: int, high: int, hint: str = "", unit: Measure = Measure.NONE) -> Quantity:
    """For `Annotated[int, whole(1, 99)]`."""
    return Quantity(low, high, unit, hint=hint)


def measure(low: float, high: float, unit: Measure = Measure.NONE) -> Quantity:
    """For `Annotated[float, measure(0, 40, Measure.CM)]`."""
    return Quantity(low, high, unit, is_whole=False)


def stock(quantity: Quantity) -> Quantity:
    """For a number that takes the place of a class's or a profile's, such as a ship's Armour."""
    return replace(quantity, is_stock=True)


SHARE = Quantity(0, 1, Measure.PERCENT, is_whole=False, is_share=True)
HUNDREDTHS = replace(SHARE, in_hundredths=True)


def percent(low: int, high: int, hint: str = "") -> Quantity:
    """A chance on the d100 or a change to one, which also reads "45%"."""
    return whole(low, high, hint, Measure.PERCENT)


def centimetres(low: float, high: float) -> Quantity:
    """To the hundredth, as the rules keep lengths."""
    return Quantity(low, high, Measure.CM, is_whole=False, decimals=2)
