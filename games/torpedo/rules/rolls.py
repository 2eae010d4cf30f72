"""Pools of d6s and Leadership tests, under any house rules. `target` may be NOBODY."""

from ....rules.core import Dice, Log, compiled, successes, total
from .codes import MAX_BLAST, REROLL, RollKind
from .facts import extra_dice, modifier, take_rerolls
from .records import Setup, State

AUTOMATIC, IMPOSSIBLE = 1, 7


@compiled
def needed_for(
    setup: Setup, state: State, roll: RollKind, index: int, target: int, usual: int
) -> int:
    """What each die must show."""
    bonus = modifier(setup, state, roll, index, target)
    return max(AUTOMATIC, min(IMPOSSIBLE, usual - bonus)) if bonus else usual


@compiled
def pool_for(
    setup: Setup, state: State, roll: RollKind, index: int, target: int, usual: int
) -> int:
    """How many dice. A rule never takes the last, or gives any where there were none."""
    extra = extra_dice(setup, state, roll, index, target)
    return max(1, min(MAX_BLAST, usual + extra)) if extra and usual else usual


@compiled
def throw_again(
    setup: Setup,
    state: State,
    dice: Dice,
    roll: RollKind,
    index: int,
    target: int,
    misses: int,
    needed: int,
    rerolls_all: bool,
    log: Log,
) -> int:
    """The successes from re-rolling misses: all of them if the game's own rules say so, and
    otherwise any that a house rule grants."""
    if not rerolls_all:
        misses = take_rerolls(setup, state, roll, index, target, misses * (needed <= 6), log)
    return successes(dice, REROLL, misses, 6, needed) if misses else 0


@compiled
def roll_test(
    setup: Setup,
    state: State,
    dice: Dice,
    roll: RollKind,
    index: int,
    target: int,
    count: int,
    leadership: int,
    log: Log,
) -> int:
    """The total that stands, for the step that is due."""
    rolled = total(dice, state.task.step, count, 6)
    if take_rerolls(setup, state, roll, index, target, rolled > leadership >= count, log):
        return total(dice, REROLL, count, 6)
    return rolled
