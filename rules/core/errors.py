"""Errors that a user can cause and fix."""

from collections.abc import Iterable
from difflib import get_close_matches


class VoidmindError(ValueError):
    """A mistake in the user's input. The message names the cause, and the fix where known."""


class IllegalMove(VoidmindError):
    """A move that the rules don't allow in this position."""


def did_you_mean(wrong: object, options: Iterable[str], listed: int = 12) -> str:
    """A sentence offering the nearest option, or all of them if they are few."""
    by_lower = {option.lower(): option for option in options}
    if close := get_close_matches(str(wrong).lower()[:100], by_lower, n=1):
        return f"Did you mean '{by_lower[close[0]]}'?"
    choices = list(by_lower.values())
    more = ", ..." if len(choices) > listed else "."
    return f"Choose from: {', '.join(choices[:listed])}{more}" if choices else ""
