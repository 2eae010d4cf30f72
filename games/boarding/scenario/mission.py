"""A boarding scenario's mission and house rules."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ....rules.missions.codes import RuleEffect
from ....rules.missions.narration import MissionText
from ....rules.missions.records import Zone
from ....rules.missions.vocabulary import Lineup
from ....scenarios.files.documents import FieldError
from ....scenarios.missions.building import build_mission, capture_mission, has_mission
from ..game import RULES
from ..rules.codes import SQUARE, TOKENS, Room
from ..rules.facts import UnitStat, middle_of, squares_in
from ..rules.records import Setup, Square, State
from ..rules.turns import EXTRA_TURNS_ON
from .abilities import who_can
from .deck_lookup import NumberedDeck
from .schema import BoardingFile


def _places(layout: NumberedDeck) -> dict[str, Zone]:
    """Every room and corridor, by the name that the log has for it."""
    areas: dict[str, list[Square]] = {}
    for at, square in zip(layout.squares, layout.tables.squares, strict=False):
        name = layout.deck.area_names[layout.deck.graph.nodes[at]["area"]]
        if square.area:
            areas.setdefault("the " * (square.room != Room.NONE) + name, []).append(square)
    places = {}
    for name, squares in areas.items():
        x, y = (sum(each) // len(squares) for each in zip(*map(middle_of, squares), strict=True))
        places[name] = Zone(place=squares[0].area, x=x, y=y)
    return places


def lineup_of(file: BoardingFile, layout: NumberedDeck, names: Sequence[str]) -> Lineup:
    rollers, movers = who_can(file, layout)
    return Lineup(
        names=names,
        sides=[listing // TOKENS for listing in range(2 * TOKENS)],
        last_round=file.rulings.turns + len(EXTRA_TURNS_ON) * file.rulings.extra_turns,
        places=_places(layout),
        size=(layout.deck.width * SQUARE, layout.deck.height * SQUARE),
        rollers=rollers,
        movers=movers,
    )


def build_its_mission(
    file: BoardingFile, layout: NumberedDeck, names: Sequence[str], setup: Setup, state: State
) -> MissionText | None:
    if not has_mission(file):
        return None
    text = build_mission(
        file, RULES, lineup_of(file, layout, names), setup, state, file.turn.number
    )
    for number, rule in enumerate(setup.mission.rules[: setup.mission.rule_count]):
        if file.goals and (rule.effect, rule.subjects) == (RuleEffect.CHANGE, 1 << UnitStat.POINTS):
            problem = "can't apply, since goals take the place of victory points."
            raise FieldError(("house_rules", number, "then", "change"), problem)
    _measure_zones(setup)
    return text


def _measure_zones(setup: Setup) -> None:
    """The zones that a file draws come first among the mission's."""
    deck, count = setup.deck, setup.deck.square_count
    for number, zone in enumerate(setup.mission.zones[: setup.mission.zone_count]):
        if not (inside := squares_in(deck, zone)):
            problem = (
                "covers the middle of no floor square. A square is 3 inches, and 'at' counts from "
                "the map's top left corner."
            )
            raise FieldError(("zones", number), problem)
        walks = [deck.walk[each][:count] for each in inside]
        setup.to_zone[number][:count] = np.min(walks, axis=0).tolist()


def capture_its_mission(file: BoardingFile, names: Sequence[str], state: State) -> dict[str, Any]:
    return capture_mission(file, RULES, names, state.progress, state.turn)
