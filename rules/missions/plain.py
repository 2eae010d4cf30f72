"""A second copy of a game's functions, for fights without house rules.

Testing a flag costs little, but the call behind it stops small functions from being inlined. Where
a game reads stats in its inner loops, that adds up. In the copy `has_effect` is always false, so
the compiler drops those calls. The price is that the copy must be compiled too.
"""

from collections.abc import Callable
from types import CellType, FunctionType
from typing import Any, cast

from ..core import compiled
from ..jit.marks import mark_of, outside_values, parameters_of, reachable
from .codes import RuleEffect
from .conditions import has_effect
from .generic import Function
from .records import Mission


@compiled
def _never(mission: Mission, effect: RuleEffect) -> bool:
    return False


_COPIES: dict[Any, Any] = {has_effect: _never}


def _plain(root: Any) -> Callable[..., Any]:
    """It copies the functions that lead to `has_effect`, and shares the rest."""
    calls = {
        function: {name: each for name, each in outside_values(function).items() if mark_of(each)}
        for function in reachable([root])
    }
    fresh: list[Any] = []
    while found := [
        function
        for function, called in calls.items()
        if function not in _COPIES and not _COPIES.keys().isdisjoint(called.values())
    ]:
        fresh += found
        _COPIES.update({function: _copy(function) for function in found})
    for function in fresh:
        copy = _COPIES[function]
        cells = dict(zip(copy.__code__.co_freevars, copy.__closure__ or (), strict=True))
        for name, called in calls[function].items():
            if name in cells:
                cells[name].cell_contents = _COPIES.get(called, called)
            else:
                copy.__globals__[name] = _COPIES.get(called, called)
    return _COPIES.get(root, root)


def _copy(function: Any) -> Callable[..., Any]:
    cells = tuple(CellType(each.cell_contents) for each in function.__closure__ or ())
    scope = function.__globals__.copy()
    copy = FunctionType(function.__code__, scope, None, function.__defaults__, cells)
    copy.__annotations__ = function.__annotations__
    return compiled(copy)


def with_plain_copy(function: Function) -> Function:
    """Of a function that takes a setup and two or three more arguments, and returns nothing."""
    plain, kinds = _plain(function), parameters_of(function)

    def of_three(setup: Any, a: Any, b: Any) -> None:
        if setup.mission.effects:
            function(setup, a, b)
        else:
            plain(setup, a, b)

    def of_four(setup: Any, a: Any, b: Any, c: Any) -> None:
        if setup.mission.effects:
            function(setup, a, b, c)
        else:
            plain(setup, a, b, c)

    either = {3: of_three, 4: of_four}[len(kinds)]
    either.__annotations__ |= zip(either.__code__.co_varnames, kinds, strict=True)
    return cast(Function, compiled(either))
