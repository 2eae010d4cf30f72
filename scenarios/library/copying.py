"""Copying definitions out of libraries, so that each keeps its stats and changes no other."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import count
from typing import Any

from ...rules.core.errors import did_you_mean
from ..files.documents import FieldError, Place
from ..files.spelling import loose_key
from ..plugins.library_kit import Data, LibraryKit
from ..schema.model import MAX_NAME
from .definitions import Defined, Definitions, Reference, renamed
from .pieces import Location
from .sections import GameSection

_MAX_QUALIFIER = 24


def qualified(name: str, library: str, number: int = 1) -> str:
    tail = f" ({library[:_MAX_QUALIFIER].strip()}{f' {number}' * (number > 1)})"
    return name[: MAX_NAME - len(tail)].strip() + tail


def qualified_names(name: str, library: str) -> Iterator[str]:
    """Such as "Bolter", then "Bolter (Navy)" and "Bolter (Navy 2)"."""
    yield name
    yield from (qualified(name, library, number) for number in count(1))


def is_called(library: str, qualifier: str) -> bool:
    return loose_key(qualifier) in (loose_key(library), loose_key(library[:_MAX_QUALIFIER]))


class Copier:
    """Gathers the copies that go at the head of one file's lists of definitions.

    Where that file changes a stock thing, the change holds for what is copied in too, unless
    `keeps_stock`.
    """

    def __init__(
        self, kit: LibraryKit, lists: Mapping[str, Sequence[Any]], keeps_stock: bool = False
    ) -> None:
        self.kit, self.own, self._keeps_stock = kit, Definitions(kit, lists), keeps_stock
        self.copies: dict[str, list[Any]] = {key: [] for key in self.own.catalogues}
        self.origins: dict[str, list[Location]] = {key: [] for key in self.copies}
        self._stock = Definitions(kit, {})
        self._taken: dict[tuple[str, str], tuple[str, str]] = {}  # each copy's name and digest
        self._waiting: list[tuple[GameSection, Defined, str]] = []

    def piece(self, section: GameSection, key: str, number: int) -> Any:
        """One of a library's, naming the copies of what it needs."""
        with section.blamed():
            rename = self._renaming(section)
            piece = renamed(section.lists[key][number], self.kit, rename, (key, number))
        self._write_waiting()
        return piece

    def definition(self, section: GameSection, found: Defined) -> str:
        """The name of its copy."""
        name = self._name_for(section, found)
        self._write_waiting()
        return name

    def as_data(self) -> Data:
        return {key: [each.as_data() for each in own] for key, own in self.copies.items() if own}

    def _renaming(self, section: GameSection) -> Callable[[Reference], str]:
        def rename(reference: Reference) -> str:
            if not (found := section.definitions.find(reference)):
                what = section.definitions.catalogues[reference.keys[0]].what
                hint = did_you_mean(reference.name, section.definitions.names(reference.keys))
                raise FieldError(reference.place, f"{reference.name!r} isn't {what}. {hint}")
            name = self._name_for(section, found)
            return reference.name if name == found.name and not found.is_new else name

        return rename

    def _name_for(self, section: GameSection, found: Defined) -> str:
        key, digest = found.key, section.definitions.digest(found)
        stock = None if found.is_new or self._keeps_stock else self._stock.named(found.name, key)
        if stock and self._stock.digest(stock) == digest:
            return found.name
        # One key may look in several lists, and a name in an earlier one would hide the rest.
        rivals = {key}.union(*(keys for keys in self.kit.references.values() if key in keys))
        spelt = found.name if found.number is None else section.lists[key][found.number].name
        names = qualified_names(spelt, section.library)
        while True:
            name = next(names)
            if (own := self.own.named(name, key)) and self.own.digest(own) == digest:
                return own.name
            if (copy := self._taken.get((key, loose_key(name)))) and copy[1] == digest:
                return copy[0]
            if not any(
                (k, loose_key(name)) in self._taken or self.own.named(name, k) for k in rivals
            ):
                self._taken[key, loose_key(name)] = name, digest
                self._waiting.append((section, found, name))
                return name

    def _write_waiting(self) -> None:
        """A name is settled before what it names, since two guns may name each other."""
        while self._waiting:
            section, found, name = self._waiting.pop(0)
            place: Place = () if found.number is None else (found.key, found.number)
            with section.blamed():
                whole = renamed(found.whole, self.kit, self._renaming(section), place)
            changes = {key: each for key, each in whole if each != getattr(found.whole, key)}
            self.copies[found.key].append(found.written.model_copy(update=changes | {"name": name}))
            self.origins[found.key].append(section.origin_of(*place))
