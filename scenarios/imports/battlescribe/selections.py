"""What a game's converter is given: a roster's choices, or a catalogue's standard ones."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property

from ..section import SectionWriter

MAX_NUMBER = 1000  # of one selection


@dataclass(frozen=True)
class Profile:
    """A line of stats. A rule is one too, of the type "Rule", with only its description."""

    name: str
    type: str
    values: dict[str, str]  # by each characteristic's name, as it is spelt

    @cached_property
    def stats(self) -> dict[str, str]:
        """By each name's letters alone, in lower case."""
        return {re.sub("[^a-z]", "", key.lower()): each for key, each in self.values.items()}

    @cached_property
    def text(self) -> str:
        return " ".join(" ".join(self.values.values()).split())


@dataclass(eq=False)
class Selection:
    name: str
    type: str = "upgrade"  # or "model" or "unit"
    number: int = 1  # in all: nine models with a rifle each have nine
    cost: float = 0  # of that number, without its children
    custom_name: str = ""
    group: str = ""  # the name of the choice that it is one of
    profiles: list[Profile] = field(default_factory=list)
    children: list["Selection"] = field(default_factory=list)
    # The rest are for a catalogue.
    options: list["Selection"] = field(default_factory=list)  # what could be chosen as well
    is_guess: bool = False  # a choice was due, and none was marked as the usual one
    broken_links: list[str] = field(default_factory=list)  # to parts that it always has

    def chosen(
        self, stop: Callable[["Selection"], bool] = lambda each: False
    ) -> Iterator["Selection"]:
        """Itself and all that it has, but for the branches that `stop` picks."""
        yield self
        for child in self.children:
            if not stop(child):
                yield from child.chosen(stop)

    def offered(self) -> Iterator["Selection"]:
        """Itself, and all that it has or could have."""
        yield self
        for each in *self.children, *self.options:
            yield from each.offered()


@dataclass(frozen=True)
class ArmyList:
    name: str
    is_roster: bool
    selections: list[Selection]
    rules: list[str]  # the names of those for the whole army
    lacks_files: bool = False  # so a broken link may be to something that matters

    def offered(self) -> Iterator[Selection]:
        return (each for top in self.selections for each in top.offered())


@dataclass(frozen=True)
class ListConverter:
    """What a game lists as "battlescribe" in its `CONVERTERS`."""

    what: str  # that it imports, as in "Gothic ships"
    is_piece: Callable[[Profile], bool]  # whether this is the stat line of one
    convert: Callable[[ArmyList, SectionWriter], None]
