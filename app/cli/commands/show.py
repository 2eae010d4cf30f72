"""The `show` command."""

from typing import Annotated

import typer

from ....rules.missions.secrets import keeps_secrets
from ....scenarios import load
from ....scenarios.game import hides_choices
from ...common import position_text
from ..inputs import Inputs
from ..output import (
    ForceOption,
    JsonOption,
    ScenarioArgument,
    SetOption,
    ViewerOption,
    free_path,
    say,
    say_json,
)


def command(
    source: ScenarioArgument,
    side: ViewerOption = None,
    out: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="Draw it to an .svg or .png file instead."),
    ] = None,
    force: ForceOption = False,
    settings: SetOption = None,
    as_json: JsonOption = False,
) -> None:
    """Show a position, and the moves open to the side to move.

    Example: voidmind show ambush --out ambush.png
    """
    scenario = load(source).with_settings(settings)
    position = scenario.start()
    viewer = None if side is None else position.side_number(side)
    if out is not None:
        from ....envs import draw

        draw(position, viewer).save(path := free_path(out, force, Inputs(source)))
        if as_json:
            return say_json(position_text.scenario_data(scenario, viewer) | {"file": str(path)})
        return say(f"Drew {scenario.name} in {path}.")
    picture = position_text.picture(position, viewer)
    legal = [] if hides_choices(position, viewer) else position.legal_actions()
    if as_json:
        moves = [{"action": position.action_name(n), "text": position.describe(n)} for n in legal]
        data = position_text.position_data(scenario, position, viewer)
        whole = None if keeps_secrets(position, viewer) else scenario.as_data(resolved=True)
        return say_json(data | {"picture": picture, "moves": moves, "position": whole})
    say(
        *position_text.heading(scenario, viewer),
        "",
        picture,
        "",
        position_text.standing(position, viewer),
    )
    if legal:
        say(*position_text.numbered_moves(position))
