"""A library's file, and its section for each game."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from typing import Annotated, Any

from pydantic import Field, create_model

from ...rules.core.errors import did_you_mean
from ...rules.text.wording import with_article
from ..files.documents import Document, FieldError, Place
from ..files.spelling import loose_key, matching, plain_key
from ..missions.schema import HouseRuleFile
from ..missions.terms import refuse_keys
from ..plugins.library_kit import Data, PieceKind
from ..plugins.register import GameEntry, all_games, game_entry
from ..schema.model import FORMAT_VERSION, SCHEMA_KEY, Model, Named, Story, Version, parse
from ..schema.naming import require_distinct
from .definitions import Definitions
from .pieces import Expander, Location, as_mapping

MAX_ENTRIES = 2000  # in one list
RULES = "house_rules"


class _Heading(Model):
    library: Named
    version: Version = FORMAT_VERSION
    notes: list[Story] = Field([], max_length=10 * MAX_ENTRIES, fail_fast=True)


@cache
def _file_model(games: tuple[str, ...]) -> type[_Heading]:
    sections: Any = dict.fromkeys(games, (Any, None))
    return create_model("LibraryFile", __base__=_Heading, **sections)


@cache
def _section_model(entry: GameEntry) -> type[Model]:
    """Its pieces are read one by one, since one may use another."""
    items: Data = {each.key: type(each.plain) for each in entry.library.catalogues}
    items |= {each.key: Any for each in entry.library.pieces}
    items |= {RULES: HouseRuleFile} if entry.format.lineup else {}
    limits = Field(max_length=MAX_ENTRIES, fail_fast=True)
    lists: Any = {key: (Annotated[list[item], limits], []) for key, item in items.items()}
    return create_model("GameSection", __base__=Model, **lists)


def is_library(data: object) -> bool:
    keys = set(map(loose_key, data)) if isinstance(data, Mapping) else set()
    return "library" in keys and "game" not in keys


def definitions_in(data: Mapping[str, Any], entry: GameEntry) -> dict[str, list[Any]]:
    """The lists of definitions in a scenario's data, whatever else is wrong with it."""
    keys = {loose_key(each.key): each.key for each in entry.library.catalogues}
    file = parse(_section_model(entry), {k: data[k] for k in data if loose_key(k) in keys})
    return {key: getattr(file, key) for key in keys.values()}


class GameSection:
    """What a library has for one game."""

    def __init__(self, library: str, entry: GameEntry, data: Any, origin: Location) -> None:
        self.library, self.entry, self.kit, self.origin = library, entry, entry.library, origin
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
                    whole = Expander(self.kit, self._earlier).expanded(data, kind.model)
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


class Library:
    def __init__(self, document: Document) -> None:
        """Each section is checked when it is first wanted, since that loads its game."""
        data, games = document.data, tuple(entry.name for entry in all_games())
        try:
            if not (isinstance(data, Mapping) and "library" in map(loose_key, data)):
                raise FieldError((), "isn't a library, which starts with 'library:' and its name.")
            file = parse(_file_model(games), {k: data[k] for k in data if k != SCHEMA_KEY})
        except FieldError as error:
            raise document.error(error) from None
        self.document, self.name, self.notes = document, file.library, file.notes
        self._data = {game: getattr(file, game) for game in games if getattr(file, game)}
        self._sections: dict[str, GameSection] = {}

    @staticmethod
    def read(document: Document) -> "Library":
        """With every key checked. `checking.check_library` checks the rest."""
        library = Library(document)
        for game in library.games:
            library.section(game)
        return library

    @property
    def games(self) -> list[str]:
        return list(self._data)

    def section(self, game: str) -> GameSection:
        """It is empty for a game that the library has nothing for."""
        if game not in self._sections:
            data, origin = self._data.get(game, {}), Location(self.document, (game,))
            self._sections[game] = GameSection(self.name, game_entry(game), data, origin)
        return self._sections[game]

    def as_data(self) -> Data:
        data = {"library": self.name, "version": FORMAT_VERSION, "notes": self.notes}
        data |= {game: self.section(game).as_data() for game in self.games}
        return {key: each for key, each in data.items() if each}
