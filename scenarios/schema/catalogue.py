"""Things that a scenario can define and name, such as classes, weapons and special rules.

A game has stock ones. A scenario's own may change a stock one, by having its name; start from
another, by naming it under `like`; or start from nothing.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from typing import Any, Generic, TypeVar

from ...rules.core.errors import did_you_mean
from ..files.documents import FieldError, Place
from ..files.spelling import loose_key, plain_key
from .model import Model, Named, key
from .naming import require_distinct

MAX_DEFINITIONS = 100  # of one sort, in a scenario


class Definition(Model):
    """Anything that a scenario defines. It starts as the stock one of that name, if there is one,
    and changes only what it gives."""

    name: Named = key(..., "What other keys call it.")
    like: Named | None = key(None, "A stock or earlier one to start from.")


Entry = TypeVar("Entry", bound=Definition)


def restated(usual: Any, own: Any) -> Any:
    """The usual thing, with each of its keys that `own` gives a value for."""
    given = {key: value for key, value in own if value is not None}
    return usual.model_copy(update={k: given[k] for k in given.keys() & type(usual).model_fields})


def named(name: str, entries: Sequence[Any]) -> Any:
    """The first with this name or plural, if any."""
    for ending, plural in (("", ""), ("", "s"), ("", "es"), ("y", "ies")):
        for spelling in (plain_key, loose_key):
            wanted = spelling(name)
            for entry in entries:
                own = spelling(entry.name)
                if own.endswith(ending) and wanted == own.removesuffix(ending) + plural:
                    return entry
    return None


@dataclass(frozen=True)
class Catalogue(Generic[Entry]):
    key: str  # of the scenario's list
    what: str  # one of them, as in "a weapon"
    stock: Sequence[Entry]
    plain: Entry  # what a new one has, where it doesn't say
    aliases: Mapping[str, str] = field(default_factory=dict)  # other names of stock ones
    own: Sequence[Entry] = ()

    @property
    def entries(self) -> list[Entry]:
        """A scenario's own, and then the stock ones that they leave alone."""
        taken = {each.name for each in self.own}
        return [*self.own, *(each for each in self.stock if each.name not in taken)]

    def with_own(self, definitions: Iterable[Entry]) -> "Catalogue[Entry]":
        found = self
        for number, each in enumerate(definitions):
            stock = self.among(each.name, self.stock)
            start = stock or self.plain
            if each.like:
                start = found.find(each.like, (self.key, number, "like"))
            entry = restated(start, each).model_copy(update={"name": (stock or each).name})
            found = replace(self, own=[*found.own, entry])
        require_distinct(((self.key, n), plain_key(each.name)) for n, each in enumerate(found.own))
        return found

    def find(self, name: str, place: Place = ()) -> Entry:
        if (entry := self.among(name, self.entries)) is None:
            hint = did_you_mean(name, (each.name for each in self.entries))
            raise FieldError(place, f"{name!r} isn't {self.what}. {hint}")
        return entry

    def is_stock(self, name: str) -> bool:
        """Whether a definition of this name would change a stock one."""
        return self.among(name, self.stock) is not None

    def doubts(self, used: Iterable[Entry]) -> Iterator[FieldError]:
        """Of new ones that nothing uses, whose names are close to stock ones."""
        stock = [each.name for each in self.stock]
        starts = (self.find(each.like) for each in self.own if each.like)
        known = {*stock, *(each.name for each in (*used, *starts))}
        for number, each in enumerate(self.own):
            if each.name not in known:
                yield from _doubt_of_unused(each.name, [*stock, *self.aliases], (self.key, number))

    def among(self, name: str, entries: Sequence[Any]) -> Any:
        """The first of these with that name, its plural or another name for it, if any."""
        meant = (own for alias, own in self.aliases.items() if loose_key(alias) == loose_key(name))
        return named(name, entries) or named(next(meant, name), entries)


def _doubt_of_unused(name: str, stock: Sequence[str], place: Place) -> Iterator[FieldError]:
    """For a new kind of thing that nothing uses. It may be a misspelt change to a stock one."""
    for words in name.lower(), *name.lower().split():
        if meant := get_close_matches(words, stock, 1, cutoff=0.75):
            message = f"{name!r} is new, and nothing uses it. To change the stock one, name it"
            yield FieldError((*place, "name"), f"{message} {meant[0]!r}.")
            return
