"""One piece with just the definitions that it needs, to carry from one file to another."""

import copy
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ...rules.core import VoidmindError
from ...rules.core.errors import did_you_mean
from ..files.documents import Document, FieldError, Place
from ..files.spelling import loose_key
from ..plugins.library_kit import Data
from ..plugins.register import game_entry
from ..schema.model import FORMAT_VERSION, MAX_NAME, parse
from .copying import Copier
from .pieces import afresh, as_mapping, fitted, guests_of, pieces_in, slot_at
from .reading import UserLibrary
from .sections import GameSection, definitions_in, guest_model


@dataclass(frozen=True)
class Bundle:
    """Plain data throughout."""

    game: str
    kind: str  # the key of its list in a library, such as "ships"
    piece: Data
    definitions: dict[str, list[Data]]  # by the keys of their lists
    library: str  # where it is from, which marks a definition whose name is taken

    def as_library(self) -> UserLibrary:
        section = self.definitions | {self.kind: [self.piece]}
        data = {"library": self.library, "version": FORMAT_VERSION, self.game: section}
        return UserLibrary.read(Document(data, self.library))


def _bundled(section: GameSection, kind: str, number: int) -> Bundle:
    copier = Copier(section.kit, {})
    piece = as_mapping(copier.piece(section, kind, number))
    return Bundle(section.entry.name, kind, piece, copier.as_data(), section.library)


def bundle_of(library: UserLibrary, game: str, name: str, kind: str = "") -> Bundle:
    """A library's piece. Without a `kind`, a ship or a fleet comes before an officer."""
    section = library.section(game)
    kinds = [each.key for each in reversed(section.kit.pieces) if kind in ("", each.key)]
    for key in kinds:
        if found := section.numbers(name, key):
            return _bundled(section, key, found[0])
    hint = did_you_mean(name, [each for key in kinds for each in section.names(key)])
    title = section.entry.title.lower()
    raise VoidmindError(f"{library.name} has nothing called {name!r} for {title}. {hint}".strip())


def bundle_from(file: Any, place: Place, name: str = "", as_it_stands: bool = False) -> Bundle:
    """The piece at a place in a scenario's file, which needs a `name` if it has none. It is
    undamaged and has no position, unless it is wanted `as_it_stands`."""
    entry = game_entry(file.game)
    kit = entry.library
    piece = dict(pieces_in(file, kit)).get(place)
    if piece is None or not (kind := kit.kind_of(type(piece))):
        raise FieldError(place, "isn't anything that a library can hold.")
    if not (name := name or piece.name):
        raise FieldError((*place, "name"), "is missing, and a library keeps things by name.")
    data = as_mapping(piece if as_it_stands else afresh(piece, kit)) | {"name": name}
    for key, game in guests_of(type(piece)).items():
        if key in data and not as_it_stands:
            guest = game_entry(game)
            data[key] |= afresh(parse(guest_model(guest), data[key]), guest.library).as_data()
    lists = {c.key: [each.as_data() for each in getattr(file, c.key)] for c in kit.catalogues}
    whole = Bundle(entry.name, kind.key, data, lists, (file.name or name)[:MAX_NAME])
    return _bundled(whole.as_library().section(entry.name), kind.key, 0)


def with_copies(data: Mapping[str, Any], copier: Copier) -> Data:
    """A scenario's data, with the copies at the head of its lists."""
    data = dict(data)
    for key, copies in copier.as_data().items():
        spelt = next((each for each in data if loose_key(each) == loose_key(key)), key)
        data[spelt] = [*copies, *_as_list(data.get(spelt))]
    return data


def _as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value] if isinstance(value, Mapping) else []


def with_piece(
    data: Mapping[str, Any], bundle: Bundle, place: Place, changes: Mapping[str, Any] | None = None
) -> Data:
    """A scenario's data, as `Scenario.as_data` gives it, with a piece and its definitions in it.

    At a list, such as ("npc",), the piece is added. At an entry, such as ("players",) or
    ("npc", 0), it replaces what is there. `changes` are as the keys beside `use`.
    """
    entry, section = game_entry(bundle.game), bundle.as_library().section(bundle.game)
    model, kind, is_list = slot_at(place, entry.format.schema, section.kit, bundle.kind)
    copier = Copier(section.kit, definitions_in(data, entry))
    piece = fitted(as_mapping(copier.piece(section, kind.key, 0)), kind, model, changes or {})
    holder: Any = (data := with_copies(copy.deepcopy(data), copier))
    try:
        for step in place[:-1]:
            holder = holder[step] if isinstance(step, int) else holder.setdefault(step, {})
        holder[place[-1]] = [*(holder.get(place[-1]) or ()), piece] if is_list else piece
    except (AttributeError, LookupError, TypeError):
        raise FieldError(place, "isn't a place in this scenario.") from None
    return data
