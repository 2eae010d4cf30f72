"""A torpedo run scenario's mission and house rules."""

from typing import Any

from ....rules.missions.codes import Moment
from ....rules.missions.narration import MissionText
from ....rules.missions.records import Zone
from ....rules.missions.vocabulary import Lineup
from ....scenarios.files.documents import FieldError
from ....scenarios.missions.building import build_mission, capture_mission, has_mission
from ..game import RULES
from ..rules.codes import MAX_SHIPS, Phase
from ..rules.records import Setup, State
from ..rules.rulings import Rulings
from ..rules.ships import side_of
from .abilities import who_can
from .classes import ship_names
from .schema import TorpedoFile


def lineup(file: TorpedoFile) -> Lineup:
    rulings = Rulings.of(file.rulings)
    width, depth = rulings.table_width, rulings.table_depth
    rollers, movers = who_can(file)
    return Lineup(
        names=ship_names(file),
        sides=[side_of(index) for index in range(MAX_SHIPS)],
        last_round=rulings.round_limit,
        places={"the field": Zone(x=width // 2, y=depth // 2, radius=rulings.field_radius)},
        size=(width, depth),
        rollers=rollers,
        movers=movers,
    )


def build_its_mission(file: TorpedoFile, setup: Setup, state: State) -> MissionText | None:
    """Once the turn is built, and before the ships are."""
    if not has_mission(file):
        return None
    text = build_mission(file, RULES, lineup(file), setup, state, state.round_number)
    if state.phase != Phase.OVER and (needs := _needed_for_moment(state)):
        raise FieldError(("reached", "moment"), f"needs {needs}. See 'turn'.")
    return text


def _needed_for_moment(state: State) -> str:
    progress = state.progress
    if progress.moment >= Moment.TURN_END and state.phase != Phase.END:
        return "the end phase"
    if progress.moment == Moment.ROUND_END and state.side == state.first:
        return "the second turn of a round"
    return "a turn in progress" * (progress.item > 0 and state.phase == Phase.ROLL_OFF)


def capture_its_mission(file: TorpedoFile, state: State) -> dict[str, Any]:
    return capture_mission(file, RULES, ship_names(file), state.progress, state.round_number)
