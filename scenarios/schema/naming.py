"""Giving ships their names, and finding what a name in a file stands for."""

from collections.abc import Callable, Iterable, Sequence
from itertools import count
from typing import Any

from ...rules.core.errors import did_you_mean
from ..files.documents import FieldError, Place
from ..files.spelling import matching


def find_name(name: str, names: Sequence[str], place: Place, what: str, listed: int = 12) -> int:
    """Where a name stands among `names`, however it is spelt. Empty names can't be found.
    A mistake is answered with the nearest name, or else with the first `listed`."""
    if not (found := matching(name, names)):
        hint = did_you_mean(name, filter(None, names), listed)
        raise FieldError(place, f"{name!r} isn't {what}. {hint}".strip())
    if len(alike := list(dict.fromkeys(names[each] for each in found))) > 1:
        raise FieldError(
            place, f"{name!r} could be {alike[0]!r} or {alike[1]!r}. Spell it exactly."
        )
    return found[0]


def require_distinct(named: Iterable[tuple[Place, str]]) -> None:
    seen: set[str] = set()
    for place, name in named:
        if name.casefold() in seen:
            raise FieldError((*place, "name"), f"{name!r} is used twice. Give each its own name.")
        seen.add(name.casefold())


def names_by_index(
    listed: Iterable[tuple[int, Place, Any]], size: int, default: Callable[[int, Any], str]
) -> tuple[str, ...]:
    """From each entry's index, its place and itself. An index that no entry has gets ""."""
    named = {index: (place, each.name or default(index, each)) for index, place, each in listed}
    require_distinct(named.values())
    return tuple(named[index][1] if index in named else "" for index in range(size))


def spare_name(stem: str, taken: Iterable[str], numbered: bool = False) -> str:
    """The stem, with a number if it needs one to be new or is to be `numbered`."""
    used = {name.casefold() for name in taken}
    names = (f"{stem} {number}" if numbered or number > 1 else stem for number in count(1))
    return next(name for name in names if name.casefold() not in used)
