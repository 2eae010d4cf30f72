"""Several libraries as one."""

from collections.abc import Sequence
from typing import Any

from ..files.documents import Document
from ..files.spelling import loose_key
from ..plugins.library_kit import Data
from ..schema.model import FORMAT_VERSION
from .copying import Copier, qualified_names
from .pieces import as_mapping
from .reading import UserLibrary
from .sections import RULES, GameSection


def merged(libraries: Sequence[UserLibrary], name: str = "") -> UserLibrary:
    """It has the first one's name, unless it is given another. What is the same in several is kept
    once. Where two things differ under one name, the later is marked with its library's, as in
    "Bolter (Navy)", and a note says so."""
    notes = [note for each in libraries for note in each.notes]
    data: Data = {"library": name or libraries[0].name, "version": FORMAT_VERSION}
    for game in dict.fromkeys(game for each in libraries for game in each.games):
        sections = [each.section(game) for each in libraries if game in each.games]
        data[game] = _joined(sections, notes) if sections[1:] else sections[0].as_data()
    return UserLibrary.read(Document(data | {"notes": list(dict.fromkeys(notes))}, data["library"]))


def _joined(sections: Sequence[GameSection], notes: list[str]) -> Data:
    kit = sections[0].kit
    copier = Copier(kit, {})
    kept: dict[str, dict[str, list[Data]]] = {
        key: {} for key in (*(k.key for k in kit.pieces), RULES)
    }

    def note(section: GameSection, old: str, new: str) -> None:
        if loose_key(old) != loose_key(new):
            notes.append(
                f"{section.library}: {old!r} is called {new!r} here, as its name is taken."
            )

    def keep(section: GameSection, key: str, entries: list[Any]) -> None:
        for name in qualified_names(entries[0].name, section.library):
            named = [as_mapping(each) | {"name": name} for each in entries]
            if kept[key].setdefault(loose_key(name), named) == named:
                return note(section, entries[0].name, name)

    for section in sections:
        for found in (each for own in section.definitions.own.values() for each in own):
            note(section, found.name, copier.definition(section, found))
        for kind in kit.pieces:
            for number in range(len(section.lists[kind.key])):
                keep(section, kind.key, [copier.piece(section, kind.key, number)])
        for numbers in section.rule_sets().values():
            keep(section, RULES, [section.lists[RULES][n] for n in numbers])
    lists = {key: [each for one in own.values() for each in one] for key, own in kept.items()}
    return copier.as_data() | {key: each for key, each in lists.items() if each}
