"""What a game's rules ask of the house rules, wherever they roll or read a stat."""

from collections.abc import Callable
from typing import Any

from ..core import Log, Record
from .codes import NOBODY, RuleEffect
from .conditions import (
    dice_rerolled,
    has_effect,
    is_hidden_from,
    may_apply,
    reroll_rule,
    sum_of,
    use_reroll,
)
from .facts import mark_the_awaited
from .generic import compiled_for
from .records import Situation


class HouseRules:
    """One game's compiled questions, each of which costs next to nothing without such a rule.

    The game's setup has a `mission` and its state a `progress`. `survey(setup, state, situation)`
    gives its facts. A `roll` or a `stat` is a place in the list of its `Vocabulary`, and `target`
    may be NOBODY.

    Where a game has secrets, `survey` gives only what both sides know, and `survey_own(setup,
    state, side, situation)` adds what one side knows besides.
    """

    def __init__(
        self,
        setup: type[Record],
        state: type[Record],
        survey: Callable[[Any, Any, Any], None],
        survey_own: Callable[[Any, Any, int, Any], None] | None = None,
    ) -> None:
        self.compiled = compiled = compiled_for(setup=setup, state=state)

        @compiled
        def look(setup: Any, state: Any, situation: Situation) -> None:
            """Fill a zeroed situation."""
            survey(setup, state, situation)
            mark_the_awaited(setup.mission, state.progress, situation)

        @compiled
        def no_secrets(setup: Any, state: Any, side: int, situation: Situation) -> None:
            return

        add_secrets = survey_own or no_secrets

        @compiled
        def look_as(setup: Any, state: Any, side: int, situation: Situation) -> None:
            """For a side's own moves and its observation."""
            look(setup, state, situation)
            add_secrets(setup, state, side, situation)

        @compiled
        def added(
            setup: Any, state: Any, effect: RuleEffect, subject: int, piece: int, target: int
        ) -> int:
            if not may_apply(setup.mission, effect, subject, piece):
                return 0
            situation = Situation()
            look(setup, state, situation)
            return sum_of(setup.mission, state.progress, situation, effect, subject, piece, target)

        @compiled
        def modifier(setup: Any, state: Any, roll: int, piece: int, target: int) -> int:
            """In the roller's favour if it is above 0, whichever way the dice are read."""
            if not has_effect(setup.mission, RuleEffect.MODIFY):
                return 0
            return added(setup, state, RuleEffect.MODIFY, roll, piece, target)

        @compiled
        def extra_dice(setup: Any, state: Any, roll: int, piece: int, target: int) -> int:
            if not has_effect(setup.mission, RuleEffect.EXTRA_DICE):
                return 0
            return added(setup, state, RuleEffect.EXTRA_DICE, roll, piece, target)

        @compiled
        def stat_change(setup: Any, state: Any, stat: int, piece: int) -> int:
            if not has_effect(setup.mission, RuleEffect.STAT):
                return 0
            return added(setup, state, RuleEffect.STAT, stat, piece, NOBODY)

        @compiled
        def granting(setup: Any, state: Any, roll: int, piece: int, target: int) -> int:
            if not may_apply(setup.mission, RuleEffect.REROLL, roll, piece):
                return NOBODY
            situation = Situation()
            look(setup, state, situation)
            return reroll_rule(setup.mission, state.progress, situation, roll, piece, target)

        @compiled
        def rerolls(setup: Any, state: Any, roll: int, piece: int, target: int, misses: int) -> int:
            """How many of these failed dice may be thrown again. It uses nothing up."""
            if misses <= 0 or not has_effect(setup.mission, RuleEffect.REROLL):
                return 0
            return dice_rerolled(setup.mission, granting(setup, state, roll, piece, target), misses)

        @compiled
        def take_rerolls(
            setup: Any, state: Any, roll: int, piece: int, target: int, misses: int, log: Log
        ) -> int:
            """The same, for a rule that then throws them."""
            dice = rerolls(setup, state, roll, piece, target, misses)
            if dice:
                number = granting(setup, state, roll, piece, target)
                use_reroll(setup.mission, state.progress, number, piece, dice, log)
            return dice

        @compiled
        def is_hidden(setup: Any, state: Any, piece: int, watcher: int) -> bool:
            """With NOBODY watching, from the nearest enemy."""
            if not has_effect(setup.mission, RuleEffect.HIDE):
                return False
            situation = Situation()
            look(setup, state, situation)
            return is_hidden_from(setup.mission, state.progress, situation, piece, watcher)

        self.look, self.modifier, self.extra_dice = look, modifier, extra_dice
        self.stat_change, self.rerolls, self.take_rerolls = stat_change, rerolls, take_rerolls
        self.is_hidden, self.look_as = is_hidden, look_as
