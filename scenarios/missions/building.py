"""A file's mission as records, and how far it has got as a file's keys again."""

from collections.abc import Sequence
from typing import Any

from ...rules.core import Rules
from ...rules.core.action_space import slug
from ...rules.missions.codes import MAX_ARRIVALS, GoalState, Moment, RuleEffect
from ...rules.missions.facts import has_bit
from ...rules.missions.moments import FIRST_RULE
from ...rules.missions.narration import MissionText
from ...rules.missions.records import Mission, MissionState
from ...rules.missions.vocabulary import Lineup
from ..files.documents import FieldError
from ..schema.naming import find_name
from .dead_ends import refuse_dead_ends
from .goals import build_arrival, build_doctrine, build_goal
from .house_rules import build_rule
from .schema import MissionFile, ReachedFile
from .terms import Terms, refuse_keys

_RESTRICTING = 1 << RuleEffect.FORBID | 1 << RuleEffect.HIDE


def has_mission(file: MissionFile) -> bool:
    return bool(file.goals or file.arrivals or file.doctrine or file.house_rules or file.zones)


def build_mission(
    file: MissionFile, rules: Rules, lineup: Lineup, setup: Any, state: Any, round_number: int
) -> MissionText:
    """Fill the setup's `mission` and the state's `progress`, for a file that `has_mission`."""
    mission, words = setup.mission, rules.missions.vocabulary
    mission.is_set, mission.sides[0], mission.sides[1] = True, lineup.of_side(0), lineup.of_side(1)
    terms = Terms(words, lineup, rules.sides, file.zones, mission)
    _build_lists(file, terms, mission)
    _build_progress(file, state.progress)
    refuse_dead_ends(mission, state.progress, terms)
    _build_moment(file.reached, terms, state.progress, round_number)
    names = [each.name or f"House rule {n}" for n, each in enumerate(file.house_rules, 1)]
    return MissionText(mission.copy(), words, lineup, terms.zone_names, names)


def _build_lists(file: MissionFile, terms: Terms, mission: Mission) -> None:
    mission.goal_count, mission.arrival_count = len(file.goals), len(file.arrivals)
    mission.doctrine_count, mission.rule_count = len(file.doctrine), len(file.house_rules)
    for number, goal in enumerate(file.goals):
        mission.goals[number] = build_goal(goal, terms, ("goals", number))
    taken = 0
    for number, arrival in enumerate(file.arrivals):
        mission.arrivals[number] = build_arrival(arrival, terms, taken, ("arrivals", number))
        taken |= mission.arrivals[number].pieces
    for number, doctrine in enumerate(file.doctrine):
        mission.doctrines[number] = build_doctrine(doctrine, terms, ("doctrine", number))
    for number, rule in enumerate(file.house_rules):
        mission.rules[number] = build_rule(rule, terms, ("house_rules", number))
        mission.effects |= 1 << mission.rules[number].effect
    mission.restricts_moves = bool(file.doctrine or mission.effects & _RESTRICTING)


def _build_progress(file: MissionFile, progress: MissionState) -> None:
    for number, goal in enumerate(file.goals):
        progress.goals[number], progress.rounds_held[number] = goal.state, goal.rounds_held
    for number, arrival in enumerate(file.arrivals):
        progress.arrived |= arrival.arrived << number
        progress.called |= arrival.called << number
    for number, rule in enumerate(file.house_rules):
        progress.uses[number] = rule.used


def _usual_moment(round_number: int) -> Moment:
    return Moment.ROUND_START if round_number > 1 else Moment.NONE


def _build_moment(
    file: ReachedFile | None, terms: Terms, progress: MissionState, round_number: int
) -> None:
    place = ("reached",)
    progress.moment = file.moment if file else _usual_moment(round_number)
    if file is None:
        return
    if file.moment == Moment.NONE or not (file.arrival or file.rule):
        reason = "is only for a moment that is still being settled."
        refuse_keys(file, place, reason, "arrival", "rule", "whose", "next")
        return
    progress.item = FIRST_RULE + file.rule - 1 if file.rule else file.arrival or 0
    progress.piece = file.next
    if (file.moment == Moment.TURN_END) != (file.whose is not None):
        raise FieldError((*place, "whose"), "is needed at a turn's end, and only then.")
    if file.whose is not None:
        names = [*terms.sides, *terms.lineup.names]
        progress.whose = find_name(file.whose, names, (*place, "whose"), "a side or a name here")


def capture_mission(
    file: MissionFile, rules: Rules, names: Sequence[str], progress: MissionState, round_number: int
) -> dict[str, Any]:
    """The keys that play can change. `names` are by piece."""
    if not has_mission(file):
        return {}

    def each_with(entries: list[Any], changes: Any) -> list[Any]:
        return [each.model_copy(update=changes(n)) for n, each in enumerate(entries)]

    def of_goal(number: int) -> dict[str, Any]:
        state = GoalState(progress.goals[number])
        return {"state": state, "rounds_held": progress.rounds_held[number]}

    def of_arrival(number: int) -> dict[str, Any]:
        return {key: has_bit(getattr(progress, key), number) for key in ("arrived", "called")}

    return {
        "goals": each_with(file.goals, of_goal),
        "arrivals": each_with(file.arrivals, of_arrival),
        "house_rules": each_with(file.house_rules, lambda n: {"used": progress.uses[n]}),
        "reached": _capture_moment(rules, names, progress, round_number),
    }


def _capture_moment(
    rules: Rules, names: Sequence[str], progress: MissionState, round_number: int
) -> ReachedFile | None:
    item, data = progress.item, dict[str, Any](moment=slug(progress.moment))
    if not item:
        return None if progress.moment == _usual_moment(round_number) else ReachedFile(**data)
    data |= {"arrival": item} if item <= MAX_ARRIVALS else {"rule": item - FIRST_RULE + 1}
    if progress.moment == Moment.TURN_END:
        data["whose"] = [*rules.sides, *names][progress.whose]
    return ReachedFile(**data, next=progress.piece)
