"""The `replay` command."""

from typing import Annotated, Any

import typer

from ....agents import Mistake, review
from ....rules.core import VoidmindError
from ....rules.missions.secrets import keeps_secrets
from ....scenarios import Game
from ....scenarios.loading import load_saved
from ...common import position_text
from ..output import JsonOption, SeedOption, ViewerOption, note, progress, say, say_json


def command(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A saved game.")],
    side: ViewerOption = None,
    pictures: Annotated[
        bool, typer.Option("--pictures", help="Show the position whenever the turn passes.")
    ] = False,
    reviewed: Annotated[
        bool, typer.Option("--review", help="Mark each side's costliest decisions.")
    ] = False,
    seed: SeedOption = 0,
    as_json: JsonOption = False,
) -> None:
    """Tell a saved game from its start.

    Example: voidmind replay game.json --review
    """
    game = load_saved(file)
    if game is None:
        raise VoidmindError(f"{file}: is a scenario, not a saved game. 'play --save' writes those.")
    viewer = None if side is None else game.position.side_number(side)
    if game.warning:
        note(f"Warning: {game.warning}")
    mistakes = _review(game, seed, viewer) if reviewed else None
    if as_json:
        steps = _steps_data(game, viewer)
        data = position_text.position_data(game.opening, game.position, viewer)
        data |= {} if mistakes is None else {"review": [each.as_data() for each in mistakes]}
        return say_json(data | {"steps": steps, "warning": game.warning or None})
    opening = game.opening.start()
    say(
        *position_text.heading(game.opening, viewer), "", position_text.picture(opening, viewer), ""
    )
    stage, marks, due = opening.stage, {each.step: each for each in mistakes or ()}, []
    for step, entry in enumerate(game.history):
        if pictures and entry.was_chosen and entry.before.stage != stage:
            stage = entry.before.stage
            say("", position_text.picture(entry.before, viewer), "")
        due += [f"  ?? {_regret(marks[step])}"] if step in marks else []
        if lines := position_text.step_lines(entry, viewer):
            say(lines[0], *due, *lines[1:])
            due = []
    if game.history:
        say("", position_text.picture(game.position, viewer), "")
    say(position_text.standing(game.position, viewer))
    if mistakes is not None:
        say(*_summary(game, mistakes, _reviewed_side(game, viewer)))


def _reviewed_side(game: Game, viewer: int | None) -> int | None:
    """Where there are secrets, a side's view holds only its own decisions."""
    return viewer if game.position.rules.has_secrets else None


def _review(game: Game, seed: int | None, viewer: int | None) -> list[Mistake]:
    with progress("Reviewing", 1) as report:
        return review(game, seed, _reviewed_side(game, viewer), report)


def _regret(mistake: Mistake) -> str:
    cost = f"exactly {mistake.cost:.1%}"
    if not mistake.exact:
        cost = f"about {mistake.cost:.0%} ({mistake.low:.0%} to {mistake.high:.0%})"
    return f"This cost {cost}. Better: {mistake.better}."


def _summary(game: Game, mistakes: list[Mistake], only: int | None) -> list[str]:
    lines = []
    for number, side in enumerate(game.position.rules.sides):
        own = [each for each in mistakes if each.side == side]
        if only in (None, number):
            lines += ["", f"Costliest for {side}:" if own else f"No clear mistake by {side}."]
        for each in own:
            before = game.history[each.step].before
            question = before.narrator.question(before.state)
            lines += [f"  {question}", f"    {each.text}.", f"    {_regret(each)}"]
    key = "A cost is what a move took off its side's odds. Ranges cover sampling error only."
    return [*lines, "", key]


def _steps_data(game: Game, viewer: int | None) -> list[dict[str, Any]]:
    """Where there are secrets, even the number of silent steps could give one away."""
    told = [{"side": each.before.to_move, "lines": each.lines(viewer)} for each in game.history]
    if keeps_secrets(game.opening.opening, viewer):
        return [each for each in told if each["lines"]]
    return [each | entry.as_data() for each, entry in zip(told, game.history, strict=True)]
