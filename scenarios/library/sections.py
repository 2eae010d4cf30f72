"""What a library has for one game."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache, partial
from typing import Annotated, Any, Protocol

from pydantic import Field, create_model

from ...rules.core.errors import did_you_mean
from ...rules.text.wording import with_article
from ..files.documents import Document, FieldError, Place
from ..files.spelling import loose_key, matching, plain_key
from ..missions.schema import HouseRuleFile
from ..missions.terms import refuse_keys
from ..plugins.library_kit import Data, PieceKind
from ..plugins.register import GameEntry
from ..schema.catalogue import MAX_DEFINITIONS
from ..schema.model import Model, parse
from ..schema.naming import require_distinct
from .definitions import Definitions
from .pieces import Expander, Location, as_mapping

MAX_ENTRIES = 2000  # in one list
RULES = "house_rules"


@cache
def _section_model(entry: GameEntry) -> type[Model]:
    """Its pieces are read one by one, since one may use another."""
    items: Data = {each.key: type(each.plain) for each in entry.library.catalogues}
    items |= {each.key: Any for each in entry.library.pieces}
    items |= {RULES: HouseRuleFile} if entry.format.lineup else {}
    limits = Field(max_length=MAX_ENTRIES, fail_fast=True)
    lists: Any = {key: (Annotated[list[item], limits], []) for key, item in items.items()}
    return create_model("GameSection", __base__=Model, **lists)


@cache
def guest_model(entry: GameEntry) -> type[Model]:
    """Some of a game's pieces and their definitions, as another game's file holds them."""
    kit = entry.library
    items: Data = {each.key: type(each.plain) for each in kit.catalogues}
    items[kit.pieces[-1].key] = kit.pieces[-1].model
    limits = Field(max_length=MAX_DEFINITIONS, fail_fast=True)
    lists: Any = {key: (Annotated[list[item], limits], []) for key, item in items.items()}
    model = create_model("Guests", __base__=Model, **lists)
    model.shorthand = kit.pieces[-1].key
    return model


def definitions_in(data: Mapping[str, Any], entry: GameEntry) -> dict[str, list[Any]]:
    """The lists of definitions in a scenario's data, whatever else is wrong with it."""
    keys = {loose_key(each.key): each.key for each in entry.library.catalogues}
    file = parse(_section_model(entry), {k: data[k] for k in data if loose_key(k) in keys})
    return {key: getattr(file, key) for key in keys.values()}


class _Whole(Protocol):
    """The library that a section is a part of."""

    name: str
    document: Document

    def section(self, game: str) -> "GameSection": ...

    def hosted(self, section: "GameSection", game: str, data: Any, place: Place) -> Any: ...


class GameSection:
    def __init__(self, library: _Whole, entry: GameEntry, data: Any) -> None:
        self.library, self.entry, self.kit = library.name, entry, entry.library
        self.origin, self.sibling = Location(library.document, (entry.name,)), library.section
        self._hosted = partial(library.hosted, self)
        with self.blamed():
            file = parse(_section_model(entry), data)
            self.lists: dict[str, list[Any]] = {key: list(each) for key, each in file}
            self.definitions = Definitions(self.kit, self.lists)
            self._check_definitions()
            self._read_pieces()
            self._check_rules()

    @contextmanager
    def blamed(self, *place: str | int) -> Iterator[None]:
        """A mistake within is told with its line in the library."""
        try:
            yield
        except FieldError as error:
            raise self.origin.document.error(error, (*self.origin.place, *place)) from None

    def origin_of(self, *place: str | int) -> Location:
        return Location(self.origin.document, (*self.origin.place, *place))

    def _check_definitions(self) -> None:
        for key, own in self.definitions.own.items():
            require_distinct(((key, n), plain_key(each.name)) for n, each in enumerate(own))
            for number in (n for n, each in enumerate(own) if each.is_unlike):
                like, what = own[number].written.like, self.definitions.catalogues[key].what
                problem = f"{like!r} must come earlier in the list than this."
                if not self.definitions.named(like, key):
                    hint = did_you_mean(like, self.definitions.names([key]))
                    problem = f"{like!r} isn't {what}. {hint}"
                raise FieldError((key, number, "like"), problem)

    def _read_pieces(self) -> None:
        written = {kind.key: self.lists[kind.key] for kind in self.kit.pieces}
        self.lists |= {key: [] for key in written}
        for kind in self.kit.pieces:
            for number, data in enumerate(written[kind.key]):
                with self.blamed(kind.key, number):
                    whole = Expander(self.kit, self._earlier, self._hosted).expanded(
                        data, kind.model
                    )
                    piece: Any = parse(kind.model, whole)
                    if not piece.name:
                        problem = f"is missing. Each {kind.what} in a library needs one."
                        raise FieldError(("name",), problem)
                self.lists[kind.key].append(piece)
            require_distinct(((kind.key, n), name) for n, name in enumerate(self.names(kind.key)))

    def _earlier(self, name: str, kind: PieceKind, place: Place) -> tuple[Model, Location]:
        if not (found := self.numbers(name, kind.key)):
            what, hint = with_article(kind.what), did_you_mean(name, self.names(kind.key))
            raise FieldError(
                place, f"{name!r} isn't {what} earlier in this library. {hint}".strip()
            )
        return self.lists[kind.key][found[0]], self.origin_of(kind.key, found[0])

    def _check_rules(self) -> None:
        for number, rule in enumerate(self.lists.get(RULES, ())):
            refuse_keys(rule, (RULES, number), "can't be in a library. Write the rule out.", "use")
            if not rule.name:
                problem = "is missing. Rules with one name are a set, which scenarios use by it."
                raise FieldError((RULES, number, "name"), problem)

    def names(self, key: str) -> list[str]:
        return [each.name for each in self.lists.get(key, ())]

    def numbers(self, name: str, key: str) -> list[int]:
        """Where the pieces or house rules of a name stand in their list."""
        return matching(name, self.names(key))

    def rule_sets(self) -> dict[str, list[int]]:
        """The places of the house rules of each name."""
        sets, spellings = dict[str, list[int]](), dict[str, str]()
        for number, name in enumerate(self.names(RULES)):
            sets.setdefault(spellings.setdefault(name.casefold(), name), []).append(number)
        return sets

    def as_data(self) -> Data:
        return {key: list(map(as_mapping, each)) for key, each in self.lists.items() if each}
