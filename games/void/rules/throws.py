"""Dice such as 2d10, 1d10h or 1d10+2, as the rules hold them and as text."""

import re
from functools import cache
from typing import Annotated

from pydantic import AfterValidator, WithJsonSchema

from ....rules.core import Between, Draw, Record
from ....rules.core.dice import chance_of, result_range
from .codes import MAX_BONUS, MAX_DICE, MAX_SIDES


class Throw(Record):
    draw: Draw
    count: Annotated[int, Between(0, MAX_DICE)]
    sides: Annotated[int, Between(0, MAX_SIDES)]
    bonus: Annotated[int, Between(-MAX_BONUS, MAX_BONUS)]
    mean: Annotated[float, "f4"]  # for heuristics, with the bonus; no rule reads these two
    most: Annotated[int, Between(0, MAX_DICE * MAX_SIDES + MAX_BONUS)]


@cache
def read_throw(text: str) -> Throw:
    """Such as "2d10" or "1d10+2". "1d10h" and "1d10l" roll two and keep the higher or the lower."""
    found = re.fullmatch(r"(?:(\d{1,3})d(\d{1,3})|1d(\d{1,3})([hl]))([+-]\d{1,3})?", text)
    if not found:
        raise ValueError(f"{text[:20]!r} isn't dice. Write them like 2d10, 1d10+2, 1d10h or 1d5l.")
    count, sides = (2, int(found[3])) if found[4] else (int(found[1]), int(found[2]))
    if not (1 <= count <= MAX_DICE and 1 <= sides <= MAX_SIDES):
        raise ValueError(f"must be 1 to {MAX_DICE} dice of 1 to {MAX_SIDES} sides, not {text}.")
    if abs(bonus := int(found[5] or 0)) > MAX_BONUS:
        raise ValueError(f"can add or take off at most {MAX_BONUS}, not {abs(bonus)}.")
    kind = {"h": Draw.HIGHEST, "l": Draw.LOWEST}.get(found[4], Draw.TOTAL)
    low, high = result_range(kind, count, sides)
    if high + bonus < 1:
        raise ValueError(f"must be able to roll 1 or more, which {text} can't.")
    mean = sum(each * chance_of(kind, count, sides, 0, each) for each in range(low, high + 1))
    return Throw(
        draw=kind, count=count, sides=sides, bonus=bonus, mean=mean + bonus, most=high + bonus
    )


def write_throw(throw: Throw) -> str:
    keep = {Draw.HIGHEST: "h", Draw.LOWEST: "l"}.get(throw.draw, "")
    bonus = f"{throw.bonus:+d}" if throw.bonus else ""
    return f"{1 if keep else throw.count}d{throw.sides}{keep}{bonus}"


def _dice(text: str) -> str:
    text = re.sub("[−–]", "-", "".join(text.lower().split()))
    text = f"1{text}" if text.startswith("d") else text
    read_throw(text)
    return text


def _move_dice(text: str) -> str:
    if read_throw(text := _dice(text)).bonus:
        raise ValueError("must be dice alone. The crew's stats are what is added to a move.")
    return text


_DICE = "[0-9]* *[dD] *[0-9]+ *[hHlL]?"
DiceText = Annotated[
    str,
    AfterValidator(_dice),
    WithJsonSchema({"type": "string", "pattern": f"^{_DICE}( *[-+−–] *[0-9]+)?$"}),
]
MoveDiceText = Annotated[
    str, AfterValidator(_move_dice), WithJsonSchema({"type": "string", "pattern": f"^{_DICE}$"})
]
