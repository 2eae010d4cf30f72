"""Exact odds, from the rules' own functions under enumerated dice."""

from ..core import Dice, distribution, successes
from .records import Group
from .tables import best_save, to_hit, to_wound


def unsaved_wound_odds(
    shots: int, bs: int, strength: int, ap: int, target: Group, cover: int
) -> dict[int, float]:
    """The chance of each number of unsaved wounds, however few models the target has."""
    odds = {shots: 1.0}
    stages = (
        (to_hit(bs), False),
        (to_wound(strength, target.toughness), False),
        (best_save(target, ap, cover), True),
    )
    for needed, is_save in stages:
        following: dict[int, float] = {}
        for count, chance in odds.items():

            def step(
                dice: Dice, count: int = count, needed: int = needed, is_save: bool = is_save
            ) -> int:
                scored = successes(dice, 0, count, 6, needed)
                return count - scored if is_save else scored

            for left, share in distribution(step).items():
                following[left] = following.get(left, 0.0) + chance * share
        odds = following
    return odds
