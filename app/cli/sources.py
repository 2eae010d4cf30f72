"""Arguments that name either one scenario or a game's generated ones."""

from collections.abc import Sequence
from pathlib import Path

from ...evaluation import Generated
from ...rules.core import VoidmindError
from ...scenarios import Scenario, all_games, load
from ...scenarios.loading import shipped_files


def scenarios_named(
    source: str, settings: Sequence[str] | None, split: str | None = None
) -> Scenario | Generated:
    games = [entry.name for entry in all_games()]
    if split is not None:
        if source not in games:
            raise VoidmindError("--split goes with a game's name alone, in place of a scenario.")
        return Generated(source, split, settings=tuple(settings or ()))
    game, *named = source.split(":")
    names_a_game = len(named) < 2 and game in games
    if names_a_game and source not in shipped_files() and not Path(source[:200]).is_file():
        return Generated(game, *named, settings=tuple(settings or ()))
    return load(source).with_settings(settings)
