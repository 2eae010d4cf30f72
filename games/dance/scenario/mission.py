"""A void dancing scenario's mission and house rules."""

from typing import Any

from ....rules.missions.codes import Moment
from ....rules.missions.facts import awaited
from ....rules.missions.narration import MissionText
from ....rules.missions.records import Zone
from ....rules.missions.vocabulary import Lineup
from ....scenarios.files.documents import FieldError
from ....scenarios.missions.building import build_mission, capture_mission, has_mission
from ....scenarios.missions.goals import OBJECTIVE_BESIDE_GOALS
from ....scenarios.missions.terms import refuse_keys
from ..game import RULES
from ..rules.codes import MAX_SHIPS, Ending, Fate, Objective, Period, Phase
from ..rules.facts import CLOSE_QUARTERS
from ..rules.records import Setup, State
from ..rules.rounds import takes_a_turn
from ..rules.sets import has, only
from ..rules.ships import is_fighting, side_of
from ..text.words import Names
from .naming import listed_ships, names_in
from .schema import DanceFile


def lineup(file: DanceFile, names: Names | None = None) -> Lineup:
    return Lineup(
        names=(names or names_in(file)).ships,
        sides=[*map(side_of, range(MAX_SHIPS))],
        last_round=file.rulings.round_limit,
        places={"close quarters": Zone(place=CLOSE_QUARTERS)},
    )


def build_its_mission(
    file: DanceFile, setup: Setup, state: State, names: Names
) -> MissionText | None:
    """A ship that is awaited is absent until it arrives."""
    if file.turn.ending == Ending.GOALS_SETTLED and not file.goals:
        raise FieldError(("turn", "ending"), "is only for a fight with 'goals'.")
    if not has_mission(file):
        return None
    if file.goals and file.objective != Objective.DEFEAT:
        raise FieldError(("objective",), OBJECTIVE_BESIDE_GOALS)
    _refuse_ranges(file)
    text = build_mission(file, RULES, lineup(file, names), setup, state, file.turn.round or 1)
    for index, place, ship in listed_ships(file):
        if has(awaited(setup.mission, state.progress), index):
            if not is_fighting(state.ships[index]):
                raise FieldError(place, "has yet to arrive, so it can't be gone.")
            reason = "is only for a ship in the fight, and this one has yet to arrive."
            refuse_keys(ship, place, reason, "boarding", "faltered")
            state.ships[index].fate = Fate.ABSENT
            state.fighting &= ~only(index)
    return text


def _refuse_ranges(file: DanceFile) -> None:
    for number, doctrine in enumerate(file.doctrine):
        reason = "can't apply, since friends have no range to each other here. Remove it."
        refuse_keys(doctrine, ("doctrine", number), reason, "within")
    for number, rule in enumerate(file.house_rules):
        if rule.when.at:
            reason = (
                "can't stand beside 'at', since a range lasts only while a ship attacks. For those "
                "that took short range this round, write 'in: close quarters'."
            )
            refuse_keys(rule.when, ("house_rules", number, "when"), reason, "within", "beyond")


def check_moment(setup: Setup, state: State) -> None:
    """What the mission has reached must fit the turn."""
    moment, turn = state.progress.moment, state.turn
    if moment < Moment.TURN_END or state.period == Period.OVER:
        return
    has_ended = turn.phase == Phase.ENDED or not takes_a_turn(setup, state, turn.actor)
    if state.period != Period.COMBAT or not has_ended:
        raise FieldError(("reached",), "needs a turn that is over. Give it 'phase: ended'.")
    if moment == Moment.ROUND_END and turn.actor != state.order[state.order_count - 1]:
        raise FieldError(("reached",), "needs the turn to be that of the last ship in the order.")


def capture_its_mission(file: DanceFile, state: State, names: Names) -> dict[str, Any]:
    if not has_mission(file):
        return {}
    return capture_mission(file, RULES, lineup(file, names), state.progress, state.round_number)
