"""Positions with whole rounds still to go, in fights small enough for the solver to finish."""

from functools import cache
from pathlib import Path
from random import Random
from typing import Any

from ...agents.solver.agent import exact_scores
from ...rules.core import Position
from ...rules.core.streams import seed_for
from ...scenarios import Scenario, game_entry, load
from ...scenarios.files.documents import read_document
from ..matches.match import Generated
from .endgames import STAKES, SolvedPosition, decisions_of, looks_open

ROUNDS = 3
STEPS = 5_000_000  # that the solver may take over one position
LAST_ROUND_STAKES = 0.01  # by which leaving out the last round must change some move's score
FOLDER = Path(__file__).parent / "shipped"


@cache
def template_of(game: str) -> Any:
    """A scenario's data, in which any value may be `one_of` several. None if the game has none."""
    path = FOLDER / f"{game}.yaml"
    return read_document(path).data if path.is_file() else None


def _drawn(template: Any, random: Random) -> Any:
    if isinstance(template, list):
        return [_drawn(each, random) for each in template]
    if not isinstance(template, dict):
        return template
    if "one_of" in template:
        return random.choice(template["one_of"])
    return {key: _drawn(each, random) for key, each in template.items()}


def _round_of(position: Position) -> int:
    return position.stage // position.rules.stages_per_round


def find_deep_position(fights: Generated, seed: int, number: int) -> SolvedPosition | None:
    """A choice from the first round of the numbered small fight, if it has enough at stake."""
    random = Random(seed_for(seed, "small fight", fights.game, fights.split, number))
    lasting = game_entry(fights.game).format.short_and_open
    scenario = load(_drawn(template_of(fights.game), random) | {"game": fights.game})
    scenario = scenario.with_settings(fights.settings).with_rulings(lasting(ROUNDS))
    choices = decisions_of(scenario, random.getrandbits(60))
    if not (early := [each for each in choices if _round_of(each) == _round_of(choices[0])]):
        return None
    position = random.choice(early)
    if not looks_open(position, seed) or (scores := exact_scores(position, STEPS)) is None:
        return None
    found = SolvedPosition(scenario, position, scores)
    if found.stakes < STAKES:
        return None
    return (
        found if _differs(found, scenario.at(position).with_rulings(lasting(ROUNDS - 1))) else None
    )


def _differs(found: SolvedPosition, shorter: Scenario) -> bool:
    """If not, the fight would be settled early, and the position is only an endgame."""
    scores = exact_scores(shorter.start(), STEPS) or {}
    return any(abs(found.scores[move] - each) >= LAST_ROUND_STAKES for move, each in scores.items())
