"""Makes any game's script attend to its goals, by a few rules of thumb."""

import math
from collections.abc import Callable
from typing import Any

from ...rules.core import Moves, Rules, compiled
from ...rules.missions.codes import NOBODY, GoalKind, GoalState
from ...rules.missions.facts import (
    gap_to_nearest,
    gap_to_zone,
    is_or_carries,
    is_present,
    side_of_piece,
)
from ...rules.missions.generic import compiled_for
from ...rules.missions.goals import all_points
from ...rules.missions.records import Goal, Intent, Mission, MissionState, Situation
from ...rules.missions.restrictions import reset

Rate = Callable[[Any, Any, Any, Moves], None]
# Against attacking a piece that a goal is about, which is 1.
THREAT = 0.3  # attacking the enemy that is nearest to a piece which must be kept
FLIGHT = 2.0
SHELTER = 0.5  # a piece that must be kept draws back, and more so when it is hurt
APPROACH = 2.0  # crossing a guard's range towards a zone
HOLDING = 1.0


@compiled
def _for_attack(mission: Mission, goal: Goal, situation: Situation, intent: Intent) -> float:
    target = situation.pieces[intent.target]
    if is_or_carries(situation, intent.target, goal.pieces):
        return 1.0
    if goal.zone:
        zone = mission.zones[goal.zone - 1]
        return 1.0 if gap_to_zone(zone, target.place, target.x, target.y) == 0.0 else 0.0
    if not target.is_placed or goal.pieces & mission.sides[side_of_piece(mission, intent.target)]:
        return 0.0
    gap = gap_to_nearest(situation, goal.pieces, target.x, target.y)
    for number in range(situation.count):
        other = situation.pieces[number]
        is_with_it = side_of_piece(mission, number) == side_of_piece(mission, intent.target)
        if (
            is_with_it
            and is_present(other)
            and other.is_placed
            and gap_to_nearest(situation, goal.pieces, other.x, other.y) < gap
        ):
            return 0.0
    return THREAT * (gap < math.inf)


@compiled
def _for_move(
    mission: Mission, goal: Goal, situation: Situation, intent: Intent, stride: int
) -> float:
    actor = situation.pieces[intent.actor]
    if goal.zone and intent.is_move and actor.can_hold:
        zone = mission.zones[goal.zone - 1]
        before = gap_to_zone(zone, actor.place, actor.x, actor.y)
        after = gap_to_zone(zone, intent.place, intent.x, intent.y)
        return APPROACH * max(-1.0, min(1.0, (before - after) / stride)) + HOLDING * (after == 0.0)
    if not is_or_carries(situation, intent.actor, goal.pieces):
        return 0.0
    if goal.kind == GoalKind.ESCAPE:
        return FLIGHT * intent.retreat * (1 if goal.edge == 0 or goal.edge == intent.edge else -1)
    return SHELTER * intent.retreat * (2.0 - actor.health / 100)


@compiled
def urge_for(
    mission: Mission, progress: MissionState, situation: Situation, intent: Intent, stride: int
) -> float:
    """How far a move serves its side's open goals or foils the enemy's, by their points."""
    urge = 0.0
    for number in range(mission.goal_count):
        goal, worth = mission.goals[number], 0.0
        if progress.goals[number] == GoalState.OPEN and intent.target != NOBODY:
            worth += _for_attack(mission, goal, situation, intent)
        if progress.goals[number] == GoalState.OPEN and intent.actor != NOBODY:
            worth += _for_move(mission, goal, situation, intent, stride)
        urge += worth * goal.points
    return urge / all_points(mission)


def minding_goals(rules: Rules, weights: type, own_rate: Rate, worth: float) -> Rate:
    """A script's `rate`, in which attacking what the goals are about adds `worth` to a rating."""
    for_game = compiled_for(setup=rules.setup, state=rules.state, weights=weights)
    look_as, intend = rules.missions.referee.house_rules.look_as, rules.missions.intend
    stride, mover = max(1, rules.missions.vocabulary.guard_range), rules.mover

    @for_game
    def mind_goals(setup: Any, state: Any, moves: Moves) -> None:
        situation, intent = Situation(), Intent()
        look_as(setup, state, mover(setup, state), situation)
        for place in range(moves.count):
            reset(intent)
            intend(setup, state, moves.actions[place], intent)
            urge = urge_for(setup.mission, state.progress, situation, intent, stride)
            moves.ratings[place] += worth * urge

    @for_game
    def rate(setup: Any, state: Any, weights: Any, moves: Moves) -> None:
        own_rate(setup, state, weights, moves)
        if setup.mission.goal_count:
            mind_goals(setup, state, moves)

    return rate
