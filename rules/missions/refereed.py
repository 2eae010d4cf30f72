"""Makes a game's functions follow whatever mission and house rules a setup holds."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from ..core import CHANCE, OVER, Dice, Log, Moves, Rules
from .codes import MAX_TERMS, Moment
from .facts import has_bit
from .generic import compiled_for
from .goals import judge_ending, mission_margin, mission_result
from .moments import end_moment
from .observation import (
    observe_arrival,
    observe_doctrine,
    observe_goal,
    observe_mission,
    observe_rule,
    observe_stake,
    observe_zone,
)
from .records import Intent, Situation
from .referee import Referee
from .restrictions import Intents, drop_moves, follow_doctrine, is_forbidden, reset
from .vocabulary import Vocabulary

GOALS_SHARE = 0.7  # of the margin, where there are goals


@dataclass(frozen=True)
class MissionRules:
    """What a game gives its missions. The compiled functions start with `(setup, state)`."""

    vocabulary: Vocabulary
    referee: Referee
    intend: Callable[[Any, Any, int, Intent], None]  # of a legal action
    proceed: Callable[[Any, Any, Log], None]  # to the next decision or roll, or the end
    stake_of: Callable[[Any, Any, int, int, Any], Any]  # for a side, a piece and an observation

    def situation(self, setup: Any, state: Any) -> Situation:
        self.referee.house_rules.look(setup, state, situation := Situation())
        return situation

    def close(self, setup: Any, state: Any) -> None:
        """For a position that was built as finished, and may not say how its goals ended."""
        if setup.mission.goal_count:
            judge_ending(setup.mission, state.progress, self.situation(setup, state), Log())
        state.progress.moment, state.progress.is_rolling = Moment.NONE, False
        end_moment(state.progress)


def refereed(rules: Rules, missions: MissionRules) -> Rules:
    words = missions.vocabulary
    if max(map(len, (words.rolls, words.moves, words.stats))) > MAX_TERMS:
        raise TypeError(f"{rules.name}: a vocabulary's lists hold at most {MAX_TERMS}")
    changes = _steps(rules, missions) | _lists(rules, missions) | _features(rules, missions)
    return replace(rules, missions=missions, **changes)


def _steps(rules: Rules, missions: MissionRules) -> dict[str, Any]:
    compiled, look = missions.referee.house_rules.compiled, missions.referee.house_rules.look
    own_mover, own_apply, own_roll, own_result = rules.mover, rules.apply, rules.roll, rules.result
    mission_roll, proceed = missions.referee.roll, missions.proceed

    @compiled
    def mover(setup: Any, state: Any) -> int:
        return CHANCE if state.progress.is_rolling else own_mover(setup, state)

    @compiled
    def wind_up(setup: Any, state: Any, log: Log) -> None:
        progress = state.progress
        if mover(setup, state) != OVER:
            return
        if setup.mission.goal_count:
            situation = Situation()
            look(setup, state, situation)
            judge_ending(setup.mission, progress, situation, log)
        progress.moment = Moment.NONE
        end_moment(progress)

    @compiled
    def apply(setup: Any, state: Any, action: int, log: Log) -> None:
        own_apply(setup, state, action, log)
        if setup.mission.is_set:
            wind_up(setup, state, log)

    @compiled
    def roll(setup: Any, state: Any, dice: Dice, log: Log) -> None:
        if state.progress.is_rolling:
            mission_roll(setup, state, dice, log)
            proceed(setup, state, log)
        else:
            own_roll(setup, state, dice, log)
        if setup.mission.is_set:
            wind_up(setup, state, log)

    @compiled
    def result(setup: Any, state: Any) -> float:
        if setup.mission.goal_count:
            return mission_result(setup.mission, state.progress)
        return own_result(setup, state)

    return {"mover": mover, "apply": apply, "roll": roll, "result": result}


def _lists(rules: Rules, missions: MissionRules) -> dict[str, Any]:
    compiled, look_as = missions.referee.house_rules.compiled, missions.referee.house_rules.look_as
    own_legal, own_candidates, intend = rules.legal, rules.candidates, missions.intend
    move_bits, own_mover = missions.vocabulary.move_bits(rules.actions), rules.mover

    @compiled
    def restrict(setup: Any, state: Any, moves: Moves) -> None:
        """A rule that would leave no move at all gives way."""
        mission, situation, intents = setup.mission, Situation(), Intents()
        look_as(setup, state, own_mover(setup, state), situation)
        for place in range(moves.count):
            action, intent = moves.actions[place], intents.each[place]
            reset(intent)
            intend(setup, state, action, intent)
            kinds = int(move_bits[action]) | intent.kinds
            intents.is_dropped[place] = is_forbidden(
                mission, state.progress, situation, kinds, intent
            )
        follow_doctrine(mission, situation, intents, moves.count)
        drop_moves(moves, intents)

    @compiled
    def legal(setup: Any, state: Any, moves: Moves) -> None:
        own_legal(setup, state, moves)
        if setup.mission.restricts_moves and moves.count > 1:
            restrict(setup, state, moves)

    if own_candidates is None:
        return {"legal": legal}

    @compiled
    def narrow(setup: Any, state: Any, moves: Moves) -> None:
        """To those that are legal. If none is, all the legal moves are candidates."""
        allowed, kept = Moves(), 0
        legal(setup, state, allowed)
        for place in range(moves.count):
            for other in range(allowed.count):
                if allowed.actions[other] == moves.actions[place]:
                    moves.actions[kept] = moves.actions[place]
                    kept += 1
                    break
        moves.count = kept
        if kept == 0:
            legal(setup, state, moves)

    @compiled
    def candidates(setup: Any, state: Any, moves: Moves) -> None:
        own_candidates(setup, state, moves)
        if setup.mission.restricts_moves:
            narrow(setup, state, moves)

    return {"legal": legal, "candidates": candidates}


def _features(rules: Rules, missions: MissionRules) -> dict[str, Any]:
    compiled = compiled_for(setup=rules.setup, state=rules.state, seen=rules.observation)
    look, stake_of = missions.referee.house_rules.look, missions.stake_of
    look_as = missions.referee.house_rules.look_as
    own_observe, own_margin, own_canonicalise = rules.observe, rules.margin, rules.canonicalise
    assert own_margin and own_canonicalise

    @compiled
    def observe_all(setup: Any, state: Any, side: int, seen: Any) -> None:
        mission, progress, situation = setup.mission, state.progress, Situation()
        look_as(setup, state, side, situation)
        now = situation.round_number
        observe_mission(mission, progress, side, seen.mission)
        for number in range(mission.goal_count):
            observe_goal(mission, progress, situation, side, number, seen.goals[number])
        for number in range(mission.arrival_count):
            observe_arrival(mission, progress, now, side, number, seen.arrivals[number])
        for number in range(mission.doctrine_count):
            observe_doctrine(mission, number, seen.doctrine[number])
        for number in range(mission.rule_count):
            observe_rule(mission, progress, now, side, number, seen.house_rules[number])
        for number in range(mission.zone_count):
            observe_zone(mission, number, seen.zones[number])
        for piece in range(situation.count):
            if has_bit(mission.sides[0] | mission.sides[1], piece):
                stake = stake_of(setup, state, side, piece, seen)
                observe_stake(mission, progress, situation, piece, stake)

    @compiled
    def observe(setup: Any, state: Any, side: int, seen: Any) -> None:
        own_observe(setup, state, side, seen)
        if setup.mission.is_set:
            observe_all(setup, state, side, seen)

    @compiled
    def margin(setup: Any, state: Any) -> float:
        own = own_margin(setup, state)
        if setup.mission.goal_count == 0:
            return own
        situation = Situation()
        look(setup, state, situation)
        lead = mission_margin(setup.mission, state.progress, situation)
        return GOALS_SHARE * lead + (1.0 - GOALS_SHARE) * own

    @compiled
    def canonicalise(setup: Any, state: Any) -> None:
        """A mission may read what the game's own rules no longer do."""
        if not setup.mission.is_set:
            own_canonicalise(setup, state)

    return {"observe": observe, "margin": margin, "canonicalise": canonicalise}
