"""Carries out a mission between a game's own steps: goals, arrivals and rules that strike."""

from collections.abc import Callable
from typing import Any

from ..core import Dice, Log, compiled, emit, total
from ..core.events import MissionEvent, amend
from .codes import DAMAGE_ROLL, TEST_DIE, TEST_ROLL, Moment, RuleEffect
from .conditions import use_rule
from .facts import has_bit, side_of_piece
from .goals import is_decided, judge_goals, judge_round
from .house_rules import HouseRules
from .moments import FIRST_RULE, begin_moment, call_for_help, end_moment, find_item, needs_a_roll
from .records import Mission, MissionState, Situation

STRIKES_A_STEP = 40  # where there could be more, each is a step, so that its events fit the log


@compiled
def _needs_its_own_step(mission: Mission, progress: MissionState, situation: Situation) -> bool:
    """A fight's first moment may come while it is being set up, when there is no log."""
    is_first = situation.round_number == 1 and progress.moment == Moment.ROUND_START
    return is_first or mission.rule_count * situation.count > STRIKES_A_STEP


class Referee:
    """The game gives it five compiled functions, which start with `(setup, state)`. All but `read`
    end with the log:

    - `arrive(piece)` brings on a piece that was awaited;
    - `harm(piece, amount)` deals damage, and may leave steps of the game's own pending;
    - `change(piece, stat, amount)` changes something that rises and falls, within its limits;
    - `read(piece, stat)` gives such a stat as it stands;
    - `finish()` ends the fight, once every goal is settled.

    Whenever it has nothing pending and no roll of the mission's is due, a game with a mission calls
    `attend(setup, state, log)` before anything else, until that returns False.
    """

    def __init__(
        self,
        house_rules: HouseRules,
        arrive: Callable[[Any, Any, int, Log], None],
        harm: Callable[[Any, Any, int, int, Log], None],
        change: Callable[[Any, Any, int, int, int, Log], None],
        read: Callable[[Any, Any, int, int], int],
        finish: Callable[[Any, Any, Log], None],
    ) -> None:
        for_game, look = house_rules.compiled, house_rules.look

        @for_game
        def bring_on(setup: Any, state: Any, die: int, log: Log) -> None:
            progress, number = state.progress, state.progress.item - 1
            arrival = setup.mission.arrivals[number]
            progress.item += 1
            if arrival.needed:
                emit(log, MissionEvent.ARRIVAL_ROLLED, number, die)
            if die >= arrival.needed:
                progress.arrived |= 1 << number
                emit(log, MissionEvent.ARRIVED, number)
                piece = 0
                while arrival.pieces >> piece:
                    if has_bit(arrival.pieces, piece):
                        arrive(setup, state, piece, log)
                    piece += 1

        @for_game
        def strike(setup: Any, state: Any, die: int, rolled: int, log: Log) -> None:
            progress, number = state.progress, state.progress.item - FIRST_RULE
            rule, piece = setup.mission.rules[number], progress.piece
            progress.piece += 1
            own = setup.mission.sides[side_of_piece(setup.mission, piece)]
            while rule.is_of_side and own >> progress.piece:  # a side's pieces come together
                progress.piece += 1
            if rule.needed:
                emit(log, MissionEvent.RULE_TESTED, number, piece, die)
            if die < rule.needed:
                return
            use_rule(setup.mission, progress, number)
            if rule.effect == RuleEffect.DAMAGE:
                damage = max(0, rolled + rule.amount)
                emit(log, MissionEvent.RULE_STRUCK, number, piece, damage)
                if damage:
                    harm(setup, state, piece, damage, log)
            else:
                stat = 0
                while not has_bit(rule.subjects, stat):
                    stat += 1
                before, place = read(setup, state, piece, stat), log.count
                emit(log, MissionEvent.RULE_STRUCK, number, piece)
                change(setup, state, piece, stat, rule.amount, log)
                after = read(setup, state, piece, stat)
                amend(log, place, 2, after - before)
                amend(log, place, 3, after)

        @for_game
        def roll(setup: Any, state: Any, dice: Dice, log: Log) -> None:
            progress = state.progress
            progress.is_rolling = False
            if progress.item < FIRST_RULE:
                bring_on(setup, state, total(dice, TEST_ROLL, 1, TEST_DIE), log)
                return
            rule = setup.mission.rules[progress.item - FIRST_RULE]
            die = total(dice, TEST_ROLL, int(rule.needed > 0), TEST_DIE)
            rolled = total(dice, DAMAGE_ROLL, rule.dice * (die >= rule.needed), rule.sides)
            strike(setup, state, die, rolled, log)

        @for_game
        def attend(setup: Any, state: Any, log: Log) -> bool:
            """Do the next thing that the mission needs. False if there was nothing."""
            mission, progress, situation = setup.mission, state.progress, Situation()
            look(setup, state, situation)
            judge_goals(mission, progress, situation, log)
            call_for_help(mission, progress, situation)
            if is_decided(mission, progress):
                finish(setup, state, log)
            elif progress.moment == Moment.NONE and situation.round_number > 0:
                begin_moment(progress, Moment.ROUND_START, 0)
            elif progress.item == 0:
                return False
            elif not find_item(mission, progress, situation):
                end_moment(progress)
                if progress.moment == Moment.ROUND_END:
                    judge_round(mission, progress, situation, log)
            elif needs_a_roll(mission, progress):
                progress.is_rolling = True
            elif progress.item < FIRST_RULE:
                bring_on(setup, state, 0, log)
            elif _needs_its_own_step(mission, progress, situation):
                progress.is_rolling = True
            else:
                strike(setup, state, 0, 0, log)
            return True

        self.house_rules, self.attend, self.roll = house_rules, attend, roll
