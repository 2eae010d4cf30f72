"""A void dancing scenario's mission and house rules."""

from typing import Any

from ....rules.missions.codes import Moment
from ....rules.missions.facts import awaited
from ....rules.missions.narration import MissionText
from ....rules.missions.records import Zone
from ....rules.missions.vocabulary import Lineup
from ....scenarios.files.documents import FieldError
from ....scenarios.missions.building import build_mission, capture_mission, has_mission
from ....scenarios.missions.goals import ENDING_WITHOUT_GOALS, OBJECTIVE_BESIDE_GOALS
from ....scenarios.missions.terms import refuse_keys
from ..game import RULES
from ..rules.codes import MAX_SHIPS, Ending, Fate, Objective, Period, Phase
from ..rules.facts import CLOSE_QUARTERS
from ..rules.records import Design, Setup, State
from ..rules.rounds import takes_a_turn
from ..rules.sets import has, listed, only
from ..rules.ships import is_fighting, side_of
from ..text.words import Names
from .abilities import who_can
from .designs import build_design
from .naming import listed_ships, names_in, outfits_in
from .schema import DanceFile


def lineup(file: DanceFile) -> Lineup:
    outfits = outfits_in(file)
    designs = {
        index: build_design(ship, outfits[index], file.rulings, place)
        for index, place, ship in listed_ships(file)
    }
    return _lineup_of(file, names_in(file, outfits), designs)


def _lineup_of(file: DanceFile, names: Names, designs: dict[int, Design]) -> Lineup:
    rollers, movers = who_can(designs)
    return Lineup(
        names=names.ships,
        sides=[*map(side_of, range(MAX_SHIPS))],
        last_round=file.rulings.round_limit,
        places={"close quarters": Zone(place=CLOSE_QUARTERS)},
        rollers=rollers,
        movers=movers,
    )


def build_its_mission(
    file: DanceFile, setup: Setup, state: State, names: Names
) -> MissionText | None:
    """A ship that is awaited is absent until it arrives."""
    if file.turn.ending == Ending.GOALS_SETTLED and not file.goals:
        raise FieldError(("turn", "ending"), ENDING_WITHOUT_GOALS)
    if not has_mission(file):
        return None
    if file.goals and file.objective != Objective.DEFEAT:
        raise FieldError(("objective",), OBJECTIVE_BESIDE_GOALS)
    _refuse_ranges(file)
    ships = _lineup_of(file, names, {index: setup.designs[index] for index in listed(setup.ships)})
    text = build_mission(file, RULES, ships, setup, state, file.turn.round or 1)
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
    return capture_mission(file, RULES, names.ships, state.progress, state.round_number)
