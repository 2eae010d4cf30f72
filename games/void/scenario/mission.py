"""A void scenario's mission and house rules."""

from typing import Any

from ....rules.core.action_space import slug
from ....rules.missions.facts import is_awaited
from ....rules.missions.narration import MissionText
from ....rules.missions.records import Zone
from ....rules.missions.vocabulary import Lineup
from ....scenarios.files.documents import FieldError
from ....scenarios.missions.building import build_mission, capture_mission, has_mission
from ....scenarios.missions.goals import ENDING_WITHOUT_GOALS, OBJECTIVE_BESIDE_GOALS
from ..game import RULES
from ..rules.codes import FIRST_NPC, MAX_SHIPS, PLAYER, Ending, Fate, Move, Objective, Range, Side
from ..rules.records import Setup, State
from .schema import VoidFile
from .ships import listed_ships, ship_names

# Space has no fixed places here, so the zones are the ranges round the players' ship.
_PLACES = {f"{band.name.lower()} range": Zone(radius=band) for band in Range if band < Range.BEYOND}
_PLAYERS, _NPC = (1 << PLAYER, "the players' own ship"), (-1 << FIRST_NPC, "NPC ships")
_PLAYERS_MOVES: list[str] = ["thrusters", "brace", "heading", "lock", "sweep", "refit", "beachhead"]
_NPC_MOVES: list[str] = ["run-silent", "reignite", "warp"]


def lineup(file: VoidFile) -> Lineup:
    return Lineup(
        names=ship_names(file),
        sides=[int(index >= FIRST_NPC) for index in range(MAX_SHIPS)],
        last_round=file.rulings.round_limit,
        places=_PLACES,
        cannot_arrive={PLAYER: "Every range is measured from the players' ship."},
        cannot_hold={
            Side.NPC: "Only the players can hold a place, since each lies round their ship."
        },
        cannot_capture={Side.NPC: "Only the players can capture a ship. Use 'disable'."},
        rollers=dict.fromkeys(map(slug, Move), _PLAYERS) | {"npc-repair": _NPC},
        movers=dict.fromkeys(_PLAYERS_MOVES, _PLAYERS) | dict.fromkeys(_NPC_MOVES, _NPC),
    )


def build_its_mission(file: VoidFile, setup: Setup, state: State) -> MissionText | None:
    """A ship that is awaited is absent until it arrives."""
    if file.turn.ending == Ending.GOALS_SETTLED and not file.goals:
        raise FieldError(("turn", "ending"), ENDING_WITHOUT_GOALS)
    if not has_mission(file):
        return None
    if file.goals and file.objective != Objective.DEFEAT:
        raise FieldError(("objective",), OBJECTIVE_BESIDE_GOALS)
    text = build_mission(file, RULES, lineup(file), setup, state, file.turn.round)
    for index, place, _ in listed_ships(file):
        if is_awaited(setup.mission, state.progress, index):
            if state.ships[index].fate != Fate.FIGHTING:
                raise FieldError(place, "has yet to arrive, so it can't be gone.")
            state.ships[index].fate = Fate.ABSENT
    return text


def capture_its_mission(file: VoidFile, state: State) -> dict[str, Any]:
    return capture_mission(file, RULES, ship_names(file), state.progress, state.round_number)
