"""A ready scenario from two imported forces.

A game that can set one up lists a function as "scenario" in its `CONVERTERS`. It is given each
force's name and pieces, and gives the scenario's keys for them.
"""

from ...rules.core import VoidmindError
from ...rules.text.wording import in_words
from ..files.documents import Document
from ..files.kinds import FileKind
from ..library import UserLibrary
from ..library.copying import Copier
from ..library.pieces import as_mapping
from ..plugins.register import game_entry
from ..scenario import Scenario
from ..schema.model import MAX_NAME
from ..schema.naming import spare_name
from .importing import Imported

_LISTS_OF_CHOICES = FileKind.CATALOGUE, FileKind.GAME_SYSTEM


def _games_with_pieces(library: UserLibrary) -> list[str]:
    sections = (library.section(game) for game in library.games)
    return [each.entry.name for each in sections if each.lists[each.kit.pieces[-1].key]]


def fight_between(imported: Imported, name: str = "") -> Scenario:
    forces = [
        library
        for upload, library in imported.parts
        if upload.kind not in _LISTS_OF_CHOICES and _games_with_pieces(library)
    ]
    if len(forces) != 2:
        raise VoidmindError(
            f"A scenario needs two forces, each in a file of its own, and this has {len(forces)}. "
            "A roster is a force, but a catalogue isn't."
        )
    games = [
        each for each in _games_with_pieces(forces[0]) if each in _games_with_pieces(forces[1])
    ]
    if not games:
        raise VoidmindError(f"{forces[0].name} and {forces[1].name} are for different games.")
    if games[1:]:
        raise VoidmindError(f"These forces suit {in_words(games)}. Choose one with --game.")
    entry = game_entry(games[0])
    if "scenario" not in entry.converters:
        raise VoidmindError(
            f"{entry.title} can't be set up from two files. Import them as a library, and use that."
        )
    copier, key = Copier(entry.library, {}), entry.library.pieces[-1].key
    sides, names = [], []
    for force in forces:
        section = force.section(entry.name)
        pieces = [as_mapping(copier.piece(section, key, n)) for n in range(len(section.lists[key]))]
        for piece in pieces:
            is_taken = piece["name"].casefold() in map(str.casefold, names)
            stem = piece["name"][: MAX_NAME - 4] if is_taken else piece["name"]
            piece["name"] = spare_name(stem, names)
            names.append(piece["name"])
        sides.append((force.name, pieces))
    name = (name or f"{forces[0].name} v {forces[1].name}")[:MAX_NAME].strip()
    data = {"game": entry.name, "name": name} | copier.as_data()
    return Scenario.read(Document(data | entry.converters["scenario"](sides), name))
