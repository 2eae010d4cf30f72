"""The `play` command."""

import sys
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from ....rules.core import VoidmindError
from ....scenarios import Game, load
from ....scenarios.files.disk import is_same_file, is_taken, user_path
from ....scenarios.files.store import ANY_REVISION, SaveFile
from ....scenarios.game import TooLong
from ....scenarios.links.parents import LinkState
from ....scenarios.links.play_outs import handover_in
from ....scenarios.links.returning import link_status
from ....scenarios.loading import load_saved
from ...common import position_text
from ...common.seating import PERSON, DiceMode, choose_seating
from ...common.settings import reseat
from ..inputs import Inputs
from ..output import (
    ForceOption,
    JsonOption,
    LearnOption,
    ScenarioArgument,
    SeedOption,
    SetOption,
    note,
    say,
    say_json,
    to_type,
)
from ..terminal import links
from ..terminal.game import TerminalGame
from ..traits import DifficultyOption, TemperamentOption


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
        typer.Option(
            metavar="FILE",
            help="Save here, instead of in your data folder.",
        ),
    ] = None,
    difficulty: DifficultyOption = None,
    temperament: TemperamentOption = None,
    force: ForceOption = False,
    replacing: Annotated[
        bool,
        typer.Option(
            "--replace",
            help="Send a finished linked game's result back, in place of what has happened there.",
        ),
    ] = False,
    learn: LearnOption = True,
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
    if game.warning:
        note(f"Warning: {game.warning}")
    if saved and settings:
        _edit(saved, settings)
    game.seed = game.seed if seed is None else seed
    if replacing and not (game.link and game.position.is_over):
        raise VoidmindError("--replace is only for a finished game that is a part of another.")
    seating = None
    if not game.position.is_over:
        seating = choose_seating(game.scenario, game.table, play_as, against or (), dice)
        seating = seating.in_character(difficulty, temperament)
    # A history that no longer replays is left as it is, unless --save says otherwise.
    kept = None if game.warning else game.file
    if save:
        inputs = Inputs(source, seating.players if seating else against or ())
        kept = _chosen_file(user_path(save), game.file, force, inputs)
    learns = learn and seed is None  # a seed asks for a game that can be repeated
    is_named, is_first = bool(save), True
    while True:
        try:
            if seating is None:
                file = _show_finished(game, kept if is_named else None, tell) or (
                    kept and kept.path
                )
            else:
                reseat(game, seating)
                with closing(TerminalGame(game, seating, kept, tell, learns)) as terminal:
                    file = _play(terminal, is_named, tell)
            # A terminal has offered `back`. For a campaign, leaving the game is the answer.
            status = game.position.is_over and link_status(game)
            is_due = status and status.state == LinkState.WAITING
            was_asked = seating and sys.stdin.isatty() and links.has_game_outside(game)
            if not ((replacing and is_first) or (is_due and not was_asked)):
                break
            following = links.go_back(game, replacing and is_first, tell)
        except links.Leaving as leaving:
            following = leaving.game
        if following is None:
            file = game.file and game.file.path
            break
        game, kept, is_named, is_first = following, following.file, False, False
        is_idle = game.position.is_over and not sys.stdin.isatty()
        seating = None if is_idle else choose_seating(game.scenario, game.table, None, (), None)
        tell("")
    for line in links.parting(game):
        tell(line)
    if file:
        quoted = to_type(file)
        then = (
            "Read it again: voidmind replay" if game.position.is_over else "Resume: voidmind play"
        )
        tell(f"The game is saved. {then} {quoted}")
    if game.position.is_over and not game.play_outs and (handover := handover_in(game)):
        kept_in = to_type(file or source)
        tell(f"To play out {handover.what}: voidmind new {kept_in} FILE --play-out")
    elif file and not game.position.is_over and (handover := handover_in(game)):
        tell(f"To play out {handover.what}, resume it and type: play out")
    if as_json:
        data = position_text.position_data(game.opening, game.position, seating and seating.viewer)
        saving = {"steps": len(game.history), "seed": game.seed, "file": file and str(file)}
        say_json(data | saving)


def _show_finished(game: Game, copy: SaveFile | None, tell: Callable[..., None]) -> Path | None:
    tell(*position_text.heading(game.opening))
    tell("", position_text.picture(game.position, None), "", position_text.standing(game.position))
    return copy and game.save_to(copy).path


def _edit(game: Game, settings: list[str]) -> None:
    """Settings that are already in force change nothing, so the same command can be run again."""
    now = game.now()
    if (changed := now.with_settings(settings)).as_data(True) != now.as_data(True):
        if game.file and (game.undone or game.thrown):  # an edit ends both
            note("--set drops the steps that could be redone, and any half-typed roll.")
            game.file = replace(game.file, needs_backup=True)
        game.edit(changed)


def _chosen_file(path: Path, resumed: SaveFile | None, force: bool, inputs: Inputs) -> SaveFile:
    if resumed and is_same_file(path, resumed.path):
        return replace(resumed, path=path)
    inputs.protect(path)
    if is_taken(path) and not force:
        raise VoidmindError(
            f"{path}: already exists. If it is a saved game, resume it with: voidmind play "
            f"{to_type(path)}. Otherwise choose another name, or add --force."
        )
    return SaveFile(path, ANY_REVISION if force else "")


def _play(terminal: TerminalGame, is_named: bool, tell: Callable[..., None]) -> Path:
    """Play, and however that stops, keep the game. Gives the file that holds it."""
    game, seating, autosave = terminal.game, terminal.seating, terminal.autosave
    # A mistake in --save is refused, where later trouble moves the game to another file.
    autosave.write() if is_named else terminal.save()
    who = ["you" if player == PERSON else player for player in seating.players]
    tell(*position_text.heading(game.opening, terminal.seating.viewer))
    tell("", "; ".join(map(": ".join, zip(game.opening.sides, who, strict=True))) + ".")
    tell(f"Every step is saved in {autosave.file.path}.")
    if not game.position.is_over and (status := link_status(game)):
        tell(status.text)
    if seating.people or seating.dice == DiceMode.MANUAL:
        tell("Type help for the commands.")
    try:
        terminal.run()
    except (TooLong, links.Leaving):
        raise
    except BaseException:
        with suppress(VoidmindError):  # the first error is the one to tell
            terminal.save()
            note("", f"The game is saved. Resume: voidmind play {to_type(autosave.file.path)}")
        raise
    terminal.save()
    return autosave.file.path
