"""What a game tells the library: what it can define, which keys name that, and its pieces."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ..schema.catalogue import Catalogue
from ..schema.model import Model, PieceFile

Data = dict[str, Any]


@dataclass(frozen=True)
class PieceKind:
    key: str  # of its list in a library, such as "ships"
    what: str  # one of them, such as "ship"
    model: type[PieceFile]  # of one in a library
    base: type[PieceFile]  # of every entry in a scenario that can use one
    trial: Callable[[Data], Data]  # the forces of a small fight with one in it
    place: tuple[str | int, ...]  # where it is in that fight
    optional: Sequence[str] = ()  # keys that are left out where its entry has no use for them


@dataclass(frozen=True)
class LibraryKit:
    forces: Data = field(default_factory=dict)  # of a small fight, to check things in
    catalogues: Sequence[Catalogue[Any]] = ()
    # The keys whose text names a definition, and the lists that it is looked for in, in order.
    references: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    pieces: Sequence[PieceKind] = ()  # those that others can hold come first
    # The keys that hold a place, damage or the state of play, which a library doesn't keep.
    passing: Mapping[type[Model], Iterable[str]] = field(default_factory=dict)
    # An entry without what it has lost in play, where clearing those keys isn't enough.
    restored: Callable[[Any], Any] = lambda entry: entry
    # For definitions that are checked in full only once they are used: a piece, of the last kind,
    # that uses the one with a name.
    samples: Mapping[str, Callable[[str], Data]] = field(default_factory=dict)
    # A definition with what it implies spelt out.
    prepared: Callable[[Catalogue[Any], Any], Any] = lambda catalogue, entry: entry
    # A name that an entry's text may have held whole, before it was read as several keys.
    whole_name: Callable[[Any], str] = lambda entry: ""

    def kind_of(self, model: type[Model]) -> PieceKind | None:
        return next((each for each in self.pieces if issubclass(model, each.base)), None)


def keys_beyond(model: type[Model], base: type[Model], *but: str) -> list[str]:
    return [key for key in model.model_fields if key not in (*base.model_fields, *but)]
