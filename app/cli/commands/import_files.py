"""The command that makes a library, or a scenario, from other programs' files."""

import json
import shutil
from pathlib import Path
from textwrap import wrap
from typing import Annotated

import typer

from ....rules.core import VoidmindError
from ....scenarios import game_entry
from ....scenarios.files.disk import make_folder, user_path, write_atomically
from ....scenarios.imports import sheets
from ....scenarios.imports.batch import Upload
from ....scenarios.imports.fights import fight_between
from ....scenarios.imports.importing import Imported, import_files
from ....scenarios.library import library_folder
from ..inputs import Inputs
from ..output import ForceOption, JsonOption, free_path, say, say_json, to_type

_WIDTH = 100


def command(
    files: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="FILE...",
            help="BattleScribe or New Recruit files, Foundry actors or spreadsheets.",
        ),
    ] = None,
    out: Annotated[
        str | None,
        typer.Option(
            "--out",
            metavar="FILE",
            help="Where to write: YAML, or JSON if named .json. By default, your library folder.",
        ),
    ] = None,
    game: Annotated[
        str | None,
        typer.Option("--game", metavar="GAME", help="The game, where the files don't show it."),
    ] = None,
    name: Annotated[
        str, typer.Option("--name", metavar="NAME", help="Its name, if not as in the files.")
    ] = "",
    scenario: Annotated[
        bool,
        typer.Option("--scenario", help="Write a fight between two forces, and not a library."),
    ] = False,
    template: Annotated[
        bool,
        typer.Option("--template", help="Write a spreadsheet to fill in, for one --game."),
    ] = False,
    force: ForceOption = False,
    as_json: JsonOption = False,
) -> None:
    """Make a library of ships or units from rosters, catalogues, Foundry actors or spreadsheets.

    It lists by name whatever it leaves out, changes or guesses.

    Example: voidmind import fleet.rosz --out navy.yaml
    """
    if template:
        return _write_template(files, game, out, force, as_json)
    if not files:
        raise VoidmindError("Give the files to import, as in: voidmind import fleet.rosz")
    inputs = Inputs(files=files)
    if scenario and not out:
        raise VoidmindError("--scenario needs --out, to say where to write the scenario.")
    path = free_path(out, force, inputs) if out else None
    imported = import_files([Upload.read(user_path(each)) for each in files], game, name)
    if path is None:
        make_folder(library_folder())
        path = free_path(str(library_folder() / imported.file_name), force, inputs)
    fight, notes = fight_between(imported, name) if scenario else None, imported.library.notes
    comments = [line for note in notes for line in _wrapped(note, _WIDTH - 2)]
    write_atomically(path, fight.as_file(path, comments) if fight else imported.as_file(path))
    title = (fight or imported.library).name
    if as_json:
        kind = "scenario" if fight else "library"
        about = {"file": str(path), "kind": kind, "name": title}
        return say_json(about | {"games": imported.contents, "notes": notes})
    width = min(_WIDTH, max(40, shutil.get_terminal_size((_WIDTH, 0)).columns))
    if notes:
        lines = (line for note in notes for line in _wrapped(f"- {note}", width))
        say("Left out, changed or guessed:", *lines, "")
    say(*(line for each in _contents(imported) for line in _wrapped(each, width)), "")
    if fight:
        return say(f"Wrote {title} to {path}.", f"Play it with: voidmind play {to_type(path)}")
    say(f"Wrote the library {title} to {path}.", *_how_to_use(imported, path, is_kept=not out))


def _write_template(
    files: list[str] | None, game: str | None, out: str | None, force: bool, as_json: bool
) -> None:
    if files or not (game and out and out.lower().endswith((".csv", ".xlsx"))):
        raise VoidmindError(
            "--template takes no files to import. It needs --game, and --out with a name that "
            "ends in .csv or .xlsx."
        )
    path = free_path(out, force, Inputs())
    write_atomically(path, sheets.template(game_entry(game), out.lower().endswith(".xlsx")))
    if as_json:
        return say_json({"file": str(path), "kind": "template"})
    say(f"Wrote {path}. Fill it in, then run: voidmind import {to_type(path)} --game {game}")


def _wrapped(text: str, width: int) -> list[str]:
    return wrap(text, width, subsequent_indent="  ", break_on_hyphens=False)


def _contents(imported: Imported) -> list[str]:
    return [
        f"{game_entry(game).title}, {key.replace('_', ' ')} ({len(names)}): {'; '.join(names)}."
        for game, lists in imported.contents.items()
        for key, names in lists.items()
    ]


def _how_to_use(imported: Imported, path: Path, is_kept: bool) -> list[str]:
    def quoted(text: str) -> str:
        return json.dumps(text, ensure_ascii=False)

    game, lists = next(iter(imported.contents.items()))
    kit = game_entry(game).library
    where = "any scenario" if is_kept else "a scenario in the same folder"
    lines = [f"To use it, add this line to {where}:", f"  libraries: [{quoted(path.name)}]"]
    if pieces := [each.key for each in kit.pieces if each.key in lists]:
        entry = f"{{use: {quoted(lists[pieces[-1]][0])}}}"
        lines.append(f"Then list one of its {pieces[-1]} as: {entry}")
    else:
        key = next((each.key for each in kit.catalogues if each.key in lists), next(iter(lists)))
        lines.append(
            f"Then name its {key} as you would stock ones, such as {quoted(lists[key][0])}."
        )
    return lines + ["The table's builder offers them too: voidmind serve"] * is_kept
