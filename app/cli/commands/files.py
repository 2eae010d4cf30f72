"""The commands that list, copy and check scenario files."""

import secrets
from pathlib import Path
from typing import Annotated

import typer

from ....rules.core import VoidmindError
from ....rules.text.wording import counted, in_words
from ....scenarios import all_games, game_entry, load, shipped
from ....scenarios.editing.json_schema import as_text, editor_schema
from ....scenarios.files.disk import user_path, write_atomically
from ....scenarios.files.documents import Document, FieldError, read_document
from ....scenarios.files.kinds import is_campaign
from ....scenarios.library import UserLibrary, is_library
from ....scenarios.library.checking import check_library, check_rule_set
from ....scenarios.library.finding import library_path
from ....scenarios.loading import GENERATED, load_saved, scenario_path
from ....scenarios.missions.rule_sets import is_rule_set
from ...common import position_text
from ..inputs import Inputs
from ..output import (
    ForceOption,
    JsonOption,
    ScenarioArgument,
    SeedOption,
    SetOption,
    free_path,
    note,
    refuse_to_overwrite,
    say,
    say_json,
    table,
    to_type,
)
from .library import library_data, summary


def scenarios(
    game: Annotated[
        str | None, typer.Argument(metavar="[GAME]", help="List only this game's.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """List the shipped scenarios, and then the puzzles.

    Example: voidmind scenarios
    """
    found = shipped(game)
    if as_json:
        return say_json([position_text.scenario_data(each) for each in found])
    fights = [
        (each.name, each.game, " v ".join(each.sides), each.story)
        for each in found
        if not each.puzzle
    ]
    puzzles = [(each.name, each.game, each.story) for each in found if each.puzzle]
    say(*table([("Name", "Game", "Sides", "Story"), *fights]))
    if puzzles:
        say("", *table([("Puzzle", "Game", "Story"), *puzzles]))


def new(
    source: ScenarioArgument,
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="Where to write it: YAML, or JSON if named .json.")
    ],
    play_out: Annotated[
        bool,
        typer.Option(
            "--play-out",
            help="Write the fight that the pending or final roll stands for, as another game.",
        ),
    ] = False,
    seed: SeedOption = None,
    settings: SetOption = None,
    force: ForceOption = False,
    as_json: JsonOption = False,
) -> None:
    """Write a commented copy of a scenario, to edit.

    A saved game gives its current position, and a finished one its survivors with their damage.

    Example: voidmind new ambush my-fight.yaml
    """
    scenario, path = load(source).with_settings(settings), user_path(file)
    if seed is not None and not play_out:
        raise VoidmindError("--seed is only for --play-out: a copy has nothing random in it.")
    survivors = scenario.start().is_over and not play_out
    what = f"{'the survivors' if survivors else 'a copy'} of {scenario.name}"
    try:
        if play_out:
            seed = secrets.randbelow(1_000_000) if seed is None else seed
            scenario = scenario.played_out(seed)
            what = f"{scenario.name} ({scenario.entry.title}, seed {seed})"
        elif survivors:
            scenario = scenario.survivors()
    except VoidmindError as error:
        raise VoidmindError(f"{source}: {error}") from None
    Inputs(source).protect(path)
    refuse_to_overwrite(path, force)
    write_atomically(path, scenario.as_file(path))
    if as_json:
        written = {"file": str(path), "survivors": survivors, "seed": seed}
        return say_json(position_text.scenario_data(scenario) | written)
    say(
        f"Wrote {what} to {path}.",
        f"Edit it, then run: voidmind check {to_type(path)}",
    )


def check(
    file: Annotated[
        str,
        typer.Argument(
            metavar="FILE", help="A scenario, saved game, library, campaign or set of house rules."
        ),
    ],
    settings: SetOption = None,
    as_json: JsonOption = False,
) -> None:
    """Find the first mistake in a scenario, saved game, library, campaign or set of house rules.

    Example: voidmind check my-fight.yaml
    """
    if (document := _unless_a_fight(file)) is not None:
        if settings:
            raise VoidmindError("--set is only for a scenario or a saved game.")
        return _check_other(file, document, as_json)
    saved = load_saved(file)
    scenario = (saved.now() if saved else load(file)).with_settings(settings)
    position, warning = scenario.start(), saved.warning if saved else ""
    if warning:
        note(f"Warning: {warning}")
    if as_json:
        found = {"ok": True, "saved_game": bool(saved), "warning": warning or None}
        return say_json(found | position_text.position_data(scenario, position))
    kind = f"a saved game of {counted(len(saved.history), 'step')}" if saved else "a scenario"
    say(f"{file}: OK, {kind} ({scenario.entry.title}).", position_text.standing(position))


def _unless_a_fight(name: str) -> Document | None:
    """The library, the set of house rules or the campaign that a name stands for."""
    if GENERATED.fullmatch(name):
        return None
    try:
        path = scenario_path(name)
    except VoidmindError as error:
        try:
            path = library_path(name, Document({}, name, folder=Path()))
        except FieldError:
            raise error from None
    document, kinds = read_document(path), (is_library, is_rule_set, is_campaign)
    return document if any(each(document.data) for each in kinds) else None


def _check_other(name: str, document: Document, as_json: bool) -> None:
    if is_campaign(document.data):
        from ....scenarios.campaigns.checking import check_campaign

        data = check_campaign(document)
        held = f"{counted(data['members'], 'member')} and {counted(data['fights'], 'fight')}"
        lines = [f"{name}: OK, a campaign.", f"{data['campaign']} has {held}."]
    elif is_library(document.data):
        check_library(library := UserLibrary.read(document))
        data = library_data(library)
        lines = [f"{name}: OK, a library.", f"{library.name} holds {summary(data)}."]
    else:
        games = check_rule_set(document)
        titles = in_words(each.title.lower() for each in games)
        data, lines = (
            {"games": [each.name for each in games]},
            [f"{name}: OK, a set of house rules for {titles}."],
        )
    return say_json({"ok": True} | data) if as_json else say(*lines)


def schema(
    game: Annotated[
        str | None, typer.Argument(metavar="[GAME]", help="For this game's files only.")
    ] = None,
    out: Annotated[
        str | None, typer.Option(metavar="FILE", help="Write it to a file instead.")
    ] = None,
    force: ForceOption = False,
    as_json: JsonOption = False,
) -> None:
    """Print the JSON Schema of scenario files, for an editor to complete and check them with.

    Example: voidmind schema --out scenario.schema.json
    """
    found = editor_schema([game_entry(game)] if game else all_games())
    if out is None:
        return say_json(found)
    write_atomically(path := free_path(out, force, Inputs()), as_text(found))
    if as_json:
        return say_json({"file": str(path)})
    say(
        f"Wrote {path}. Begin a YAML scenario in the same folder with this line:",
        f"# yaml-language-server: $schema={path.name}",
    )
