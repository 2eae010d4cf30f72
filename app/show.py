"""The `show` command."""

from ..scenarios import load
from ..scenarios.game import is_secret
from . import telling
from .output import JsonOption, ScenarioArgument, SetOption, ViewerOption, say, say_json


def command(
    source: ScenarioArgument,
    side: ViewerOption = None,
    settings: SetOption = None,
    as_json: JsonOption = False,
) -> None:
    """Show a position, and the moves open to the side to move.

    Example: voidmind show ambush
    """
    scenario = load(source).with_settings(settings)
    position = scenario.start()
    viewer = None if side is None else position.side_number(side)
    picture = telling.picture(position, viewer)
    legal = [] if is_secret(position, viewer) else position.legal_actions()
    if as_json:
        moves = [{"action": position.action_name(n), "text": position.describe(n)} for n in legal]
        data = telling.scenario_data(scenario) | telling.standing_data(position)
        hidden = viewer is not None and scenario.rules.resample
        whole = None if hidden else scenario.as_data(resolved=True)
        return say_json(data | {"picture": picture, "moves": moves, "position": whole})
    say(*telling.heading(scenario), "", picture, "", telling.standing(position, viewer))
    if legal:
        say(*telling.numbered_moves(position))
