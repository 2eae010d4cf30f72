"""The definitions of one library or scenario: what a name stands for, and which are the same."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from ..files.documents import Place
from ..files.spelling import loose_key
from ..plugins.library_kit import LibraryKit
from ..schema.catalogue import Catalogue, restated
from ..schema.model import Model

_DEPTH = 4  # of names within names that can matter: a profile, its gun, its alternative, a rule


class Reference(NamedTuple):
    """A name in a file that stands for a definition."""

    name: str
    keys: tuple[str, ...]  # of the lists to look in
    place: Place = ()
    whole: str = ""  # a longer name that is tried first


@dataclass(frozen=True, eq=False)
class Defined:
    key: str  # of its list
    name: str
    number: int | None  # its place there, or None for a stock one
    written: Any  # with all that it takes from earlier ones, so that it is like only a stock one
    whole: Any  # with all that it takes from the stock one too
    is_new: bool = False  # it isn't a stock one, or a change to one
    is_unlike: bool = False  # its `like` names nothing here


def renamed(value: Any, kit: LibraryKit, rename: Callable[[Reference], str], place: Place) -> Any:
    """A model with a new name for each definition that it names, other than under `like`."""
    changes = {}
    for name, field in type(value).model_fields.items():
        key, given = field.alias or name, getattr(value, name)
        is_list, now = isinstance(given, list), []
        for number, each in enumerate(given if is_list else [given]):
            here = (*place, key, number) if is_list else (*place, key)
            if isinstance(each, Model):
                now.append(renamed(each, kit, rename, here))
            elif isinstance(each, str) and key in kit.references:
                whole = "" if is_list else kit.whole_name(value)
                now.append(rename(Reference(each, kit.references[key], here, whole)))
            else:
                now.append(each)
        if (new := now if is_list else now[0]) != given:
            changes[name] = new
    return value.model_copy(update=changes) if changes else value


class Definitions:
    """It finds a name as a scenario does, and as quickly among thousands."""

    def __init__(self, kit: LibraryKit, lists: Mapping[str, Sequence[Any]]) -> None:
        self.kit, self.catalogues = kit, {each.key: each for each in kit.catalogues}
        self.own: dict[str, list[Defined]] = {key: [] for key in self.catalogues}
        self.stock = {key: _stock_of(each) for key, each in self.catalogues.items()}
        self._changed: dict[tuple[str, str], Defined] = {}
        self._by_spelling: dict[tuple[str, str], list[Defined]] = defaultdict(list)
        self._digests: dict[tuple[Defined, int], str] = {}
        for key, catalogue in self.catalogues.items():
            for entry in lists.get(key, ()):
                self._add(catalogue, entry)

    def _add(self, catalogue: Catalogue[Any], entry: Any) -> None:
        key, given = catalogue.key, self.kit.prepared(catalogue, entry)
        stock = self.stock_named(entry.name, key)
        parent, written = self.named(given.like, key) if given.like else stock, entry
        if parent and parent.number is None:
            written = entry.model_copy(update={"like": parent.name})
        elif parent:
            plain = catalogue.plain.name if catalogue.plain in catalogue.stock else None
            both = restated(self.kit.prepared(catalogue, parent.written), given)
            written = both.model_copy(update={"like": parent.written.like or plain})
        whole = restated(parent.whole if parent else catalogue.plain, given)
        name, is_unlike = (stock or entry).name, bool(given.like and not parent)
        found = Defined(key, name, len(self.own[key]), written, whole, not stock, is_unlike)
        self.own[key].append(found)
        if stock:
            self._changed[key, name] = found
            return
        stem = loose_key(name)
        for spelling in stem, f"{stem}s", f"{stem}es", f"{stem.removesuffix('y')}ies":
            self._by_spelling[key, spelling].append(found)

    def stock_named(self, name: str, key: str) -> Defined | None:
        """As the game has it, whatever is changed here."""
        return self.catalogues[key].among(name, self.stock[key])

    def named(self, name: str, key: str) -> Defined | None:
        likely = [*self._by_spelling.get((key, loose_key(name)), ()), *self.stock[key]]
        found = self.catalogues[key].among(name, likely)
        return found and self._changed.get((key, found.name), found)

    def find(self, reference: Reference) -> Defined | None:
        for key in reference.keys:
            whole = self.named(reference.whole, key) if reference.whole else None
            if found := whole if whole and whole.is_new else self.named(reference.name, key):
                return found
        return None

    def names(self, keys: Iterable[str]) -> list[str]:
        return [each.name for key in keys for each in (*self.own[key], *self.stock[key])]

    def digest(self, found: Defined, depth: int = _DEPTH) -> str:
        """The same for two that play alike, wherever they are defined and whatever their names."""

        def inner(reference: Reference) -> str:
            named = self.find(reference) if depth else None
            return self.digest(named, depth - 1) if named else reference.name * bool(depth)

        if (found, depth) not in self._digests:
            stats = dict(renamed(found.whole, self.kit, inner, ())) | {"name": "", "like": ""}
            text = repr((found.key, found.is_unlike, stats))
            self._digests[found, depth] = hashlib.blake2b(text.encode()).hexdigest()
        return self._digests[found, depth]


def _stock_of(catalogue: Catalogue[Any]) -> list[Defined]:
    return [
        Defined(catalogue.key, each.name, None, type(each)(name=each.name, like=each.name), each)
        for each in catalogue.stock
    ]
