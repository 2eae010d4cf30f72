"""Lets one compiled function be written for every game."""

from collections.abc import Callable
from typing import Any, TypeVar

from ..core import Record, compiled

Function = TypeVar("Function", bound=Callable[..., Any])


def compiled_for(**records: type[Record]) -> Callable[[Function], Function]:
    """As `compiled`, where the parameters of these names take one game's records."""

    def mark(function: Function) -> Function:
        declared = function.__annotations__
        function.__annotations__ = declared | {n: records[n] for n in records if n in declared}
        return compiled(function)

    return mark
