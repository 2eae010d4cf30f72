"""How house rules bear on tests, damage dice, stats and sight."""

from ....rules.core import Dice, Log, compiled
from ....rules.missions.codes import MAX_EXTRA_DICE, MAX_USES, RuleEffect
from ....rules.missions.conditions import applies, has_effect, is_hidden_from, may_apply, sum_of
from ....rules.missions.facts import has_bit
from ....rules.missions.records import Situation
from .codes import Range, Why
from .d100 import graded
from .facts import CLOSE_QUARTERS, extra_dice, look, put_at, stat_change, take_rerolls
from .records import Setup, State


@compiled
def tries_again(
    setup: Setup, state: State, kind: int, ship: int, target: int, test: int, log: Log
) -> bool:
    """After a failure. No re-roll is spent on a test that can't be passed."""
    may = has_effect(setup.mission, RuleEffect.REROLL) and test > 0
    return may and take_rerolls(setup, state, kind, ship, target, 1, log) > 0


@compiled
def make_test(
    setup: Setup,
    state: State,
    kind: int,
    ship: int,
    target: int,
    dice: Dice,
    why: int,
    test: int,
    every: int,
    best: int,
    log: Log,
) -> int:
    """As `graded`, with any re-roll of a failure."""
    grade = graded(dice, why, test, every, best)
    if grade == 0 and best > 0 and tries_again(setup, state, kind, ship, target, test, log):
        return graded(dice, Why.REROLL, test, every, best)
    return grade


@compiled
def passes_test(
    setup: Setup,
    state: State,
    kind: int,
    ship: int,
    target: int,
    dice: Dice,
    why: int,
    test: int,
    log: Log,
) -> bool:
    return make_test(setup, state, kind, ship, target, dice, why, test, 1, 1, log) == 1


@compiled
def dice_thrown(setup: Setup, state: State, kind: int, ship: int, target: int, usual: int) -> int:
    """House rules leave at least one die, and together add no more than one of them can."""
    if not has_effect(setup.mission, RuleEffect.EXTRA_DICE):
        return usual
    return max(1, usual + min(MAX_EXTRA_DICE, extra_dice(setup, state, kind, ship, target)))


@compiled
def changed(
    setup: Setup, state: State, stat: int, ship: int, built: int, least: int, most: int
) -> int:
    """A stat under any house rules, within what a scenario could give it."""
    if not has_effect(setup.mission, RuleEffect.STAT):
        return built
    return max(least, min(most, built + stat_change(setup, state, stat, ship)))


@compiled
def _rerolls_left(
    setup: Setup, state: State, situation: Situation, kind: int, ship: int, target: int
) -> int:
    mission, progress, left = setup.mission, state.progress, 0
    for number in range(mission.rule_count):
        rule = mission.rules[number]
        if (
            rule.effect == RuleEffect.REROLL
            and has_bit(rule.subjects, kind)
            and applies(mission, progress, situation, number, ship, target)
        ):
            left += rule.most_uses - progress.uses[number] if rule.most_uses else MAX_USES
    return left


@compiled
def _ask_at(
    setup: Setup,
    state: State,
    effect: RuleEffect,
    kind: int,
    ship: int,
    target: int,
    distance: Range,
) -> int:
    """Were these two at this range, which may be one that is yet to be chosen."""
    mission, progress = setup.mission, state.progress
    if effect != RuleEffect.HIDE and not may_apply(mission, effect, kind, ship):
        return 0
    situation = Situation()
    look(setup, state, situation)
    own = situation.pieces[ship]
    own.is_placed, own.x = True, 0
    if distance == Range.SHORT:
        own.place = CLOSE_QUARTERS
    put_at(situation.pieces[target], distance)
    if effect == RuleEffect.HIDE:
        return int(is_hidden_from(mission, progress, situation, target, ship))
    if effect == RuleEffect.REROLL:
        return _rerolls_left(setup, state, situation, kind, ship, target)
    return sum_of(mission, progress, situation, effect, kind, ship, target)


@compiled
def modifier_at(
    setup: Setup, state: State, kind: int, ship: int, target: int, distance: Range
) -> int:
    if not has_effect(setup.mission, RuleEffect.MODIFY):
        return 0
    return _ask_at(setup, state, RuleEffect.MODIFY, kind, ship, target, distance)


@compiled
def rerolls_at(
    setup: Setup, state: State, kind: int, ship: int, target: int, distance: Range
) -> int:
    """How many failures in a row could each be thrown again."""
    if not has_effect(setup.mission, RuleEffect.REROLL):
        return 0
    return _ask_at(setup, state, RuleEffect.REROLL, kind, ship, target, distance)


@compiled
def can_see(setup: Setup, state: State, ship: int, target: int, distance: Range) -> bool:
    if not has_effect(setup.mission, RuleEffect.HIDE):
        return True
    return _ask_at(setup, state, RuleEffect.HIDE, 0, ship, target, distance) == 0
