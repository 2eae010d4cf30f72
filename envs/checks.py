"""Checks on what callers give an environment, since compiled code trusts its input."""

import math
import operator
from collections.abc import Sequence
from numbers import Real
from typing import Any

import numpy as np

from ..rules.core import Rules, VoidmindError
from ..rules.core.errors import did_you_mean

ILLEGAL = ("random", "raise")


def one_of(name: str, value: Any, choices: Sequence[str]) -> str:
    if not isinstance(value, str) or value not in choices:
        raise VoidmindError(f"{name} can't be {value!r}. {did_you_mean(value, choices)}")
    return value


def whole_number(name: str, value: Any, low: int, high: int) -> int:
    try:
        number = None if isinstance(value, bool) else operator.index(value)
    except TypeError:
        number = None
    if number is None or not low <= number <= high:
        raise VoidmindError(f"{name} must be a whole number from {low} to {high:,}, not {value!r}.")
    return number


def real_number(name: str, value: Any, low: float, high: float) -> float:
    number = float(value) if isinstance(value, Real) else math.nan
    if not low <= number <= high:
        raise VoidmindError(f"{name} must be a number from {low:g} to {high:g}, not {value!r}.")
    return number


def checked_seed(seed: Any) -> int | None:
    return None if seed is None else whole_number("A seed", seed, 0, 2**128)


def checked_action(rules: Rules, action: Any) -> int:
    return whole_number("An action", action, 0, len(rules.actions) - 1)


def checked_actions(rules: Rules, actions: Any, count: int) -> np.ndarray:
    given = np.asarray(actions)
    if given.shape != (count,) or given.dtype.kind not in "iu":
        raise VoidmindError(
            f"Actions must be whole numbers in the shape ({count},), "
            f"not {given.dtype} in the shape {given.shape}."
        )
    checked_action(rules, int(given.min()))
    checked_action(rules, int(given.max()))
    return given
