"""The command that lists libraries, shows what one holds, and adds to one."""

import re
import textwrap
from pathlib import Path
from typing import Annotated, Any

import typer

from ....rules.core import VoidmindError
from ....rules.core.errors import did_you_mean
from ....rules.text.wording import in_words
from ....scenarios import Scenario, game_entry, load
from ....scenarios.files.disk import user_path
from ....scenarios.files.documents import Document, FieldError, Place
from ....scenarios.files.named_files import names_a_file
from ....scenarios.files.spelling import matching
from ....scenarios.library import (
    UserLibrary,
    bundle_from,
    library_folder,
    library_named,
    read_library,
)
from ....scenarios.library.finding import files_in, is_library_file, library_path
from ....scenarios.library.keeping import NameTaken, keep
from ....scenarios.library.pieces import pieces_in
from ..output import JsonOption, say, say_json, table, to_type

_ONE = {"classes": "class", "qualities": "quality", "house_rules": "set of house rules"}


def command(
    name: Annotated[
        str | None,
        typer.Argument(metavar="[LIBRARY]", help="A file, or one in your library folder."),
    ] = None,
    add: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help="Add this ship, unit, fleet or officer: its name, or its place, as in npc.2.",
        ),
    ] = None,
    source: Annotated[
        str | None,
        typer.Option("--from", metavar="SCENARIO", help="The scenario or saved game that has it."),
    ] = None,
    new_name: Annotated[
        str, typer.Option("--name", metavar="NAME", help="What the library calls it.")
    ] = "",
    force: Annotated[
        bool, typer.Option("--force", help="Replace one of that name in the library.")
    ] = False,
    as_json: JsonOption = False,
) -> None:
    """List your libraries, show what one holds, or add to one.

    Example: voidmind library navy --add Razor --from ambush
    """
    if add or source or new_name or force:
        if not (name and add and source):
            raise VoidmindError(
                "To add to a library, give all three: voidmind library LIBRARY --add NAME "
                "--from SCENARIO"
            )
        return _add(name, add, source, new_name, force, as_json)
    return (
        _show(UserLibrary.read(library_named(name).document), as_json) if name else _list(as_json)
    )


def library_data(library: UserLibrary) -> dict[str, Any]:
    games = {
        section.entry.name: {
            key: list(dict.fromkeys(section.names(key)))
            for key, own in section.lists.items()
            if own
        }
        for section in map(library.section, library.games)
    }
    about = {"library": library.name, "file": library.document.origin}
    return about | {"games": games, "notes": library.notes}


def summary(data: dict[str, Any]) -> str:
    """Such as "2 classes and 1 ship for void combat"."""

    def told(key: str, count: int) -> str:
        one, many = _ONE.get(key, key[:-1]), "sets of house rules" if key == "house_rules" else key
        return f"{count} {one if count == 1 else many}".replace("_", " ")

    games = (
        f"{in_words(told(key, len(names)) for key, names in lists.items())} "
        f"for {game_entry(game).title.lower()}"
        for game, lists in data["games"].items()
        if lists
    )
    return "; ".join(games) or "nothing yet"


def _list(as_json: bool) -> None:
    found, folder = list[dict[str, Any]](), library_folder()
    here = [] if folder.resolve() == Path.cwd() else filter(is_library_file, files_in(Path()))
    for path in (*files_in(folder), *here):
        try:
            found.append(library_data(read_library(path)) | {"problem": None})
        except VoidmindError as error:
            found.append({"library": None, "file": str(path), "problem": str(error)})
    if as_json:
        return say_json({"folder": str(folder), "libraries": found})
    say(f"Your library folder is {folder}.")
    rows = [
        (each["library"], _short(Path(each["file"])), summary(each))
        for each in found
        if not each["problem"]
    ]
    if rows:
        say("", *table([("Library", "File", "Holds"), *rows]))
    for each in found:
        if each["problem"]:
            say("", f"This can't be read. {each['problem']}")
    if not found:
        say("There is no library yet. Start one: voidmind library navy --add Razor --from ambush")


def _short(path: Path) -> str:
    return path.name if path.parent == library_folder() else f"./{path.name}"


def _show(library: UserLibrary, as_json: bool) -> None:
    data = library_data(library)
    if as_json:
        return say_json(data)
    say(f"{library.name} ({data['file']}) holds {summary(data)}.")
    for game, lists in data["games"].items():
        say("", game_entry(game).title)
        for key, names in lists.items():
            line = f"{key}: {', '.join(names)}"
            say(*textwrap.wrap(line, 100, initial_indent="  ", subsequent_indent="    "))
    if library.notes:
        say("", "Notes", *(f"  {each}" for each in library.notes))


def _place_of(wanted: str, scenario: Scenario, source: str) -> Place:
    pieces = dict(pieces_in(scenario.file, scenario.entry.library))
    places = {".".join(str(k + 1) if isinstance(k, int) else k for k in at): at for at in pieces}
    named = [[*places][each] for each in matching(wanted, [each.name for each in pieces.values()])]
    if named[1:]:
        raise VoidmindError(
            f"{source}: {wanted!r} could be {' or '.join(named)}. Give one of those."
        )
    if found := named or [each for each in places if matching(wanted, [each])]:
        return places[found[0]]
    hint = did_you_mean(wanted, [pieces[at].name or text for text, at in places.items()])
    raise VoidmindError(f"{source}: has nothing called {wanted!r} that a library can hold. {hint}")


def _file_for(name: str) -> Path:
    """One that doesn't exist yet goes where its name says, or else in the library folder."""
    try:
        return library_path(name, Document({}, name, folder=Path()))
    except FieldError as error:
        if names_a_file(name):
            return user_path(name)
        if "could be" in str(error) or not re.fullmatch(r"\w[\w '-]*", name):
            raise VoidmindError(f"{name}: {error}") from None
        return library_folder() / f"{name}.yaml"


def _add(name: str, wanted: str, source: str, new_name: str, force: bool, as_json: bool) -> None:
    scenario, path = load(source), _file_for(name)
    try:
        bundle = bundle_from(scenario.file, _place_of(wanted, scenario, source), new_name)
    except FieldError:
        raise VoidmindError(f"{source}: {wanted} has no name. Give it one with --name.") from None
    try:
        is_changed, kept = keep(path, bundle, force), bundle.piece["name"]
    except NameTaken as error:
        raise VoidmindError(f"{error} Choose another --name, or add --force.") from None
    if as_json:
        about = {"file": str(path), "game": bundle.game, "kind": bundle.kind, "name": kept}
        return say_json(about | {"changed": is_changed})
    say(
        f"Added {kept} to {path}." if is_changed else f"{path} already has {kept}.",
        f"See what it holds: voidmind library {to_type(name)}",
    )
