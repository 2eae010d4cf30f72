"""A library's file."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from pydantic import Field, create_model

from ..files.documents import Document, FieldError, Place
from ..files.kinds import A_CAMPAIGN, is_campaign
from ..files.spelling import loose_key
from ..plugins.library_kit import Data
from ..plugins.register import all_games, game_entry
from ..schema.model import FORMAT_VERSION, SCHEMA_KEY, Model, Named, Story, Version, parse
from .sections import MAX_ENTRIES, GameSection
from .using import Resolver


class _Heading(Model):
    library: Named
    version: Version = FORMAT_VERSION
    notes: list[Story] = Field([], max_length=10 * MAX_ENTRIES, fail_fast=True)


@cache
def _file_model(games: tuple[str, ...]) -> type[_Heading]:
    sections: Any = dict.fromkeys(games, (Any, None))
    return create_model("LibraryFile", __base__=_Heading, **sections)


def is_library(data: object) -> bool:
    keys = set(map(loose_key, data)) if isinstance(data, Mapping) else set()
    return "library" in keys and "game" not in keys


class UserLibrary:
    def __init__(self, document: Document) -> None:
        """Each section is checked when it is first wanted, since that loads its game."""
        data, games = document.data, tuple(entry.name for entry in all_games())
        try:
            if is_campaign(data):
                raise FieldError((), A_CAMPAIGN)
            if not (isinstance(data, Mapping) and "library" in map(loose_key, data)):
                raise FieldError((), "isn't a library, which starts with 'library:' and its name.")
            file = parse(_file_model(games), {k: data[k] for k in data if k != SCHEMA_KEY})
        except FieldError as error:
            raise document.error(error) from None
        self.document, self.name, self.notes = document, file.library, file.notes
        self._data = {game: getattr(file, game) for game in games if getattr(file, game)}
        self._sections: dict[str, GameSection] = {}

    @staticmethod
    def read(document: Document) -> "UserLibrary":
        """With every key checked. `checking.check_library` checks the rest."""
        library = UserLibrary(document)
        for game in library.games:
            library.section(game)
        return library

    @property
    def games(self) -> list[str]:
        return list(self._data)

    def section(self, game: str) -> GameSection:
        """It is empty for a game that the library has nothing for."""
        if game not in self._sections:
            self._sections[game] = GameSection(self, game_entry(game), self._data.get(game, {}))
        return self._sections[game]

    def hosted(self, section: GameSection, game: str, data: Any, place: Place) -> Any:
        return Resolver(section.entry, [section]).hosted(game, data, place)

    def as_data(self) -> Data:
        data = {"library": self.name, "version": FORMAT_VERSION, "notes": self.notes}
        data |= {game: self.section(game).as_data() for game in self.games}
        return {key: each for key, each in data.items() if each}
