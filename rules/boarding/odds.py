"""Exact odds, from the rules' own functions under enumerated dice."""

from collections import defaultdict
from functools import partial

from ..core import Dice, distribution, successes
from .records import Group
from .tables import best_save, to_hit, to_wound


def unsaved_wound_odds(
    shots: int, bs: int, strength: int, ap: int, target: Group, cover: int
) -> dict[int, float]:
    """The chance of each number of unsaved wounds, however few models the target has."""
    needed = to_hit(bs), to_wound(strength, target.toughness), best_save(target, ap, cover)
    each, odds = distribution(partial(_one_shot, *needed)), {0: 1.0}
    for _ in range(shots):
        following: dict[int, float] = defaultdict(float)
        for wounds, chance in odds.items():
            for more, share in each.items():
                following[wounds + more] += chance * share
        odds = dict(following)
    return odds


def _one_shot(hits_on: int, wounds_on: int, saves_on: int, dice: Dice) -> int:
    wounds = successes(dice, 0, successes(dice, 0, 1, 6, hits_on), 6, wounds_on)
    return wounds - successes(dice, 0, wounds, 6, saves_on)
