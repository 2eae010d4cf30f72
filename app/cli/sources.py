"""Arguments that name either one scenario or a game's generated ones."""

from collections.abc import Sequence
from pathlib import Path

from ...evaluation import Generated
from ...scenarios import Scenario, all_games, load
from ...scenarios.loading import shipped_files


def scenarios_named(source: str, settings: Sequence[str] | None) -> Scenario | Generated:
    game, *split = source.split(":")
    names_a_game = len(split) < 2 and game in (entry.name for entry in all_games())
    if names_a_game and source not in shipped_files() and not Path(source[:200]).is_file():
        return Generated(game, *split, settings=tuple(settings or ()))
    return load(source).with_settings(settings)
