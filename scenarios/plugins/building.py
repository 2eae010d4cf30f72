"""What the games share in turning a file into a position, and a finished fight into a file."""

from collections.abc import Collection, Iterator
from typing import Any

from ...rules.core.action_space import slug
from ..files.documents import FieldError, Place
from ..schema.model import Model, ScenarioFile


def check_round(number: int, limit: int) -> None:
    if number > limit:
        raise FieldError(("turn", "round"), f"is past the round_limit of {limit}.")


def check_facts(task: Any, facts: Collection[str], optional: Collection[str], place: Place) -> None:
    """A pending step gives no keys but its `facts`, and all of those that aren't `optional`."""
    step = slug(task.step)
    for key, value in task:
        if key in facts and key not in optional and value in (None, "", []):
            raise FieldError((*place, key), f"is missing, and {step} needs it.")
        if key not in ("step", *facts) and value is not None:
            raise FieldError((*place, key), f"isn't used by this {step}. Remove it.")


def check_armament(ship: Any, place: Place) -> None:
    if ship.weapons is not None and ship.prow is not None:
        raise FieldError(
            (*place, "prow"), "can't stand beside 'weapons'. List the prow weapon there."
        )


def left_of(ship: Model, key: str, most: int, place: Place) -> int:
    """What `hull_left`, say, leaves of a ship's `hull`."""
    left = getattr(ship, f"{key}_left")
    if left is not None and left > most:
        raise FieldError((*place, f"{key}_left"), f"is above the ship's {most}. Raise '{key}' too.")
    return most if left is None else left


def doubt_of(ship: Model, key: str, usual: int, place: Place) -> Iterator[FieldError]:
    """`hull: 3` is an easy slip for `hull_left: 3`, and describes a different fight."""
    built = getattr(ship, key)
    if built is not None and built < usual and getattr(ship, f"{key}_left") is None:
        yield FieldError(
            (*place, key),
            f"builds the ship with {built}, where its class has {usual}. For damage taken, "
            f"write '{key}_left' instead. If it is built that way, add '{key}_left: {built}'.",
        )


def carried_on(file: ScenarioFile, *afresh: str) -> dict[str, Any]:
    """The changes that begin a fight between survivors, in which these keys start `afresh`."""
    story = f"The survivors of {file.name or 'the last fight'}."
    return {"story": story} | file.defaults("puzzle", "turn", *afresh)
