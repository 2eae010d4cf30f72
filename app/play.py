"""The `play` command."""

import secrets
import time
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import platformdirs
import typer

from ..rules.core import VoidmindError
from ..scenarios import Game, load
from ..scenarios.disk import is_taken, user_path
from ..scenarios.loading import load_saved
from . import telling
from .output import (
    ForceOption,
    JsonOption,
    ScenarioArgument,
    SeedOption,
    SetOption,
    note,
    say,
    say_json,
    to_type,
)
from .seating import PERSON, DiceMode, choose_seating
from .sitting import Sitting, handover_in
from .traits import DifficultyOption, TemperamentOption


def command(
    source: ScenarioArgument,
    play_as: Annotated[
        str | None,
        typer.Option(
            "--as",
            metavar="SIDE",
            help="Your side, by default the first; both, for two people; or none, to watch.",
        ),
    ] = None,
    against: Annotated[
        list[str] | None,
        typer.Option(
            "--vs",
            metavar="AGENT",
            help="The opponent, by default the strongest. To watch, give one for each side.",
        ),
    ] = None,
    dice: Annotated[
        DiceMode | None, typer.Option(help="With manual, you type in real dice.")
    ] = None,
    save: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="Save after every step. A resumed game keeps its file."),
    ] = None,
    difficulty: DifficultyOption = None,
    temperament: TemperamentOption = None,
    force: ForceOption = False,
    seed: SeedOption = None,
    settings: SetOption = None,
    as_json: JsonOption = False,
) -> None:
    """Play a scenario, or resume a saved game.

    Type a move's number or its words; or hint, undo, show, help or quit.

    Example: voidmind play ambush --as players --vs search --dice manual --save game.json
    """
    saved = load_saved(source)
    game, tell = saved or Game(load(source).with_settings(settings)), note if as_json else say
    if saved and settings:
        saved.edit(saved.now().with_settings(settings))
    game.seed = game.seed if seed is None else seed
    if game.warning:
        note(f"Warning: {game.warning}")
    # A history that no longer replays is left as it is, unless --save says otherwise.
    resumed = user_path(source) if saved else None
    file = _chosen_file(save, resumed, force) if save else None if game.warning else resumed
    if game.position.is_over:
        if save and file:
            game.save(file)
        tell(*telling.heading(game.opening))
        tell("", telling.picture(game.position, None), "", telling.standing(game.position))
    else:
        rules = game.position.rules
        seating = choose_seating(rules, game.table, play_as, against or (), dice)
        seating = seating.in_character(difficulty, temperament)
        game.table |= seating.as_table(rules)
        sitting = Sitting(game, seating, file, tell)
        sitting.save()
        who = ["you" if player == PERSON else player for player in seating.players]
        tell(*telling.heading(game.opening))
        tell("", "; ".join(map(": ".join, zip(rules.sides, who, strict=True))) + ".")
        if seating.people or seating.dice == DiceMode.MANUAL:
            tell("Type help for the commands.")
        file = _play(sitting)
    if file:
        quoted = to_type(file)
        then = (
            "Read it again: voidmind replay" if game.position.is_over else "Resume: voidmind play"
        )
        tell(f"The game is saved. {then} {quoted}")
    if handover := handover_in(game):
        kept_in = to_type(file or source)
        tell(f"To play out {handover.what}: voidmind new {kept_in} FILE --play-out")
    if as_json:
        data = telling.scenario_data(game.opening) | telling.standing_data(game.position)
        kept = {"steps": len(game.history), "seed": game.seed, "file": file and str(file)}
        say_json(data | kept)


def _chosen_file(name: str, resumed: Path | None, force: bool) -> Path:
    file = user_path(name)
    if is_taken(file) and not force and not (resumed and file.exists() and file.samefile(resumed)):
        raise VoidmindError(
            f"{file}: already exists. If it is a saved game, resume it with: voidmind play "
            f"{to_type(file)}. Otherwise choose another name, or add --force."
        )
    return file


def _play(sitting: Sitting) -> Path | None:
    """Play, and however that stops, keep a game with more to play. Gives the file that holds it."""
    steps = len(sitting.game.history)
    try:
        sitting.run()
    except BaseException:
        if file := _keep(sitting, steps):
            note("", f"The game is saved. Resume: voidmind play {to_type(file)}")
        raise
    return _keep(sitting, steps)


def _keep(sitting: Sitting, steps_before: int) -> Path | None:
    game = sitting.game
    if sitting.file:
        try:
            sitting.save()
            return sitting.file
        except VoidmindError:
            pass  # the file has become unwritable, so fall back on the folder below
    elif len(game.history) == steps_before or (game.position.is_over and not handover_in(game)):
        return None
    folder = platformdirs.user_data_path("voidmind") / "games"
    file = folder / f"{game.opening.game}-{time.strftime('%Y%m%d')}-{secrets.token_hex(3)}.json"
    with suppress(OSError):  # saving reports it
        folder.mkdir(parents=True, exist_ok=True)
    game.save(file)
    return file
