"""The `replay` command."""

from typing import Annotated, Any

import typer

from ..rules.core import VoidmindError
from ..scenarios.game import Entry
from ..scenarios.loading import load_saved
from . import telling
from .output import JsonOption, ViewerOption, note, say, say_json


def command(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A saved game.")],
    side: ViewerOption = None,
    pictures: Annotated[
        bool, typer.Option("--pictures", help="Show the position whenever the turn passes.")
    ] = False,
    as_json: JsonOption = False,
) -> None:
    """Tell a saved game from its start.

    Example: voidmind replay game.json
    """
    game = load_saved(file)
    if game is None:
        raise VoidmindError(f"{file}: is a scenario, not a saved game. 'play --save' writes those.")
    viewer = None if side is None else game.position.side_number(side)
    if game.warning:
        note(f"Warning: {game.warning}")
    if as_json:
        steps = [_step_data(entry, viewer) for entry in game.history]
        data = telling.scenario_data(game.opening) | telling.standing_data(game.position)
        return say_json(data | {"steps": steps, "warning": game.warning or None})
    opening = game.opening.start()
    say(*telling.heading(game.opening), "", telling.picture(opening, viewer), "")
    stage = opening.stage
    for entry in game.history:
        if pictures and entry.was_chosen and entry.before.stage != stage:
            stage = entry.before.stage
            say("", telling.picture(entry.before, viewer), "")
        if lines := telling.step_lines(entry, viewer):
            say(*lines)
    if game.history:
        say("", telling.picture(game.position, viewer), "")
    say(telling.standing(game.position, viewer))


def _step_data(entry: Entry, viewer: int | None) -> dict[str, Any]:
    told = {"side": entry.before.to_move, "lines": entry.lines(viewer)}
    return told if viewer is not None and entry.before.rules.resample else told | entry.as_data()
