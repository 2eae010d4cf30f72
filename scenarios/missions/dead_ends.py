"""Goals and arrivals that are sound alone, but that the rest of their mission makes impossible."""

from ...rules.missions.codes import MAX_ROUND, GoalKind, GoalState, RuleEffect
from ...rules.missions.facts import awaited, has_bit
from ...rules.missions.records import Goal, HouseRule, Mission, MissionState
from ..files.documents import FieldError
from .goals import NEVER_COME
from .terms import ANY_RANGE, Terms


def refuse_dead_ends(mission: Mission, progress: MissionState, terms: Terms) -> None:
    _refuse_circles(mission, progress)
    for number, goal in enumerate(mission.goals[: mission.goal_count]):
        if progress.goals[number] != GoalState.OPEN or goal.kind == GoalKind.PROTECT:
            continue
        if _is_beyond(goal, _too_late(mission, goal.deadline or MAX_ROUND)):
            raise FieldError(("goals", number, "by"), "comes before those it names can arrive.")
        if goal.kind == GoalKind.ESCAPE and _is_beyond(goal, _kept_in(mission, terms)):
            problem = "can't be met, since a house rule always forbids them to leave."
            raise FieldError(("goals", number, "escape"), problem)


def _is_beyond(goal: Goal, barred: int) -> bool:
    return bool(goal.pieces) and (goal.pieces & ~barred).bit_count() < goal.needed


def _too_late(mission: Mission, deadline: int) -> int:
    return sum(each.pieces for each in mission.arrivals if each.first_round > deadline)


def _kept_in(mission: Mission, terms: Terms) -> int:
    words, pieces = terms.words, 0
    exits = sum(1 << n for n, move in enumerate(words.moves) if move.name == words.easy_exit)
    for rule in mission.rules[: mission.rule_count]:
        if rule.effect == RuleEffect.FORBID and rule.subjects & exits and _always_holds(rule):
            pieces |= rule.pieces
    return pieces


def _always_holds(rule: HouseRule) -> bool:
    is_timeless = (rule.first_round, rule.last_round) == (1, MAX_ROUND)
    is_anywhere = rule.within == rule.beyond == ANY_RANGE and not rule.zone
    return is_timeless and is_anywhere and not (rule.plight or rule.against)


def _refuse_circles(mission: Mission, progress: MissionState) -> None:
    """Of arrivals that wait for each other."""
    stuck, arrivals = awaited(mission, progress), mission.arrivals[: mission.arrival_count]
    for _ in arrivals:
        for number, arrival in enumerate(arrivals):
            if not arrival.watched or arrival.watched & ~stuck or has_bit(progress.called, number):
                stuck &= ~arrival.pieces
    for number, arrival in enumerate(arrivals):
        if arrival.pieces & stuck:
            raise FieldError(("arrivals", number, "once"), NEVER_COME)
