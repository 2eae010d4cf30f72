"""What one fight's sentences can name."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from .....rules.core.action_space import slug
from .....rules.missions.codes import MAX_ZONES, Plight
from .....rules.missions.sentences import plight_text
from .....rules.missions.vocabulary import Lineup, Vocabulary
from .....rules.text.wording import possessive
from .....scenarios.files.spelling import matching
from .....scenarios.missions.schema import MISSION_KEYS
from .....scenarios.plugins.register import GameEntry
from .....scenarios.plugins.table_kit import Data, without
from .....scenarios.schema.model import parse
from .....scenarios.schema.naming import spare_name
from .blanks import Changes, Parts, SentenceWriter, Texts, as_list

_SOON = 3  # the round that a new sentence names


def lineup_in(entry: GameEntry, data: Data) -> Lineup:
    """Whatever is wrong with the mission. A mistake elsewhere is raised."""
    assert entry.format.lineup
    return entry.format.lineup(parse(entry.format.schema, without(data, *MISSION_KEYS)))


def entries_in(data: Data, key: str) -> list[Any]:
    return as_list(data.get(key))


def zone_names(data: Data) -> list[str]:
    zones = entries_in(data, "zones")
    return [str(each.get("name") or "") if isinstance(each, dict) else "" for each in zones]


def names_on(lineup: Lineup, side: int | None) -> list[str]:
    pieces = zip(lineup.names, lineup.sides, strict=True)
    return [name for name, own in pieces if name and side in (None, own)]


def plights(*states: Plight) -> dict[Any, str]:
    return {slug(each): plight_text(each) for each in states}


@dataclass(frozen=True)
class FightChoices:
    entry: GameEntry
    lineup: Lineup
    data: Data
    in_play: bool  # so how far things have got can be set too

    @property
    def words(self) -> Vocabulary:
        return self.entry.rules.missions.vocabulary

    @property
    def sides(self) -> tuple[str, str]:
        return self.entry.rules.sides

    @property
    def soon(self) -> int:
        return min(_SOON, self.lineup.last_round)

    def names(self, side: int | None = None) -> list[str]:
        return names_on(self.lineup, side)

    def actors(self, side: int | None = None) -> list[str]:
        """Without the pieces that others carry."""
        carried = {self.lineup.names[each] for each in self.lineup.carried}
        return [name for name in self.names(side) if name not in carried]

    def acting(self, side: int | None = None, lead: str = "all of ") -> dict[Any, str]:
        """As `pieces`, of only those."""
        able = {*self.actors(side), *self.sides}
        return {each: text for each, text in self.pieces(side, lead).items() if each in able}

    def pieces(self, side: int | None = None, lead: str = "all of ") -> dict[Any, str]:
        """Each piece, and then each whole side."""
        words = self.words
        wholes = {
            self.sides[each]: f"{lead}{possessive(words.sides[each])} {words.piece}s"
            for each in (0, 1)
            if side in (None, each) and not matching(self.sides[each], self.lineup.names)
        }
        return {name: name for name in self.names(side)} | wholes

    @cached_property
    def _meanings(self) -> dict[str, list[str]]:
        """The pieces that each name stands for. A piece's own comes before a side's."""
        others = {alias: [self.lineup.names[n]] for alias, n in self.lineup.aliases.items()}
        others |= {name: self.actors(side) for side, name in enumerate(self.sides)}
        return {name: [name] for name in self.names()} | without(others, *self.names())

    def named(self, given: Any) -> set[str]:
        """The pieces among some names, however they are spelt."""
        known, found = list(self._meanings), set[str]()
        for name in map(str, as_list(given)):
            spelt = [name] if name in self._meanings else [known[n] for n in matching(name, known)]
            found.update(self._meanings[spelt[0]] if spelt else ())
        return found

    def side_of(self, given: Any) -> int | None:
        """Of some names, if all those that are known are on one."""
        found = {self.lineup.sides[self.lineup.names.index(each)] for each in self.named(given)}
        return found.pop() if len(found) == 1 else None

    def places(self) -> Texts:
        return {each: each for each in (*zone_names(self.data), *self.lineup.places) if each}

    def new_zone(self) -> Data | None:
        """In the middle of the table, if one can be drawn."""
        taken, size, scale = zone_names(self.data), self.lineup.size, self.words.scale
        if size is None or len(taken) >= MAX_ZONES:
            return None
        return {
            "name": spare_name("the zone", [*taken, *self.lineup.places]),
            "at": [round(each / scale / 2) for each in size],
            "radius": max(1, round(min(size) / scale / 8)),
        }

    def some_place(self) -> tuple[str | None, Changes]:
        """Its name, and the changes that draw it if there is no place yet."""
        if places := self.places():
            return next(iter(places)), []
        if zone := self.new_zone():
            return zone["name"], [(("zones", len(zone_names(self.data))), zone)]
        return None, []

    def place_clause(self, line: SentenceWriter, key: str, fits: object = True) -> Parts:
        name, drawn = self.some_place()
        menu = line.menu("Place", key, self.places())
        return line.clause("a place", {key: name}, "in", menu, fits=name and fits, also=drawn)

    def range_clause(self, line: SentenceWriter, key: str, fits: object = True) -> Parts:
        """For a key that ends in "within" or "beyond"."""
        words, word = self.words, key.rpartition(".")[2]
        is_least = word == "beyond"
        if words.bands:
            bands = sorted(words.bands, key=words.bands.__getitem__)
            usual = next(each for each in bands if words.bands[each] >= words.guard_range)
            # Nothing is beyond the farthest.
            texts = {each: f"{each} range" for each in (bands[:-1] if is_least else bands)}
            start, blank = bands[0] if is_least else usual, [line.menu(word.title(), key, texts)]
        else:
            start = f"{words.guard_range / words.scale / (1 + is_least):g}"
            blank = [line.number(word.title(), key), words.unit.lower()]
        has_ranges = words.bands or words.unit
        return line.clause(f"{word} a range", {key: start}, word, *blank, fits=has_ranges and fits)
