"""What a game gives the engine. Search, wrappers, training and evaluation know nothing else."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from importlib import import_module
from typing import Annotated, Any

from ..jit import Library, compiled
from ..jit.records import Length, Record, size_of
from .dice import Dice, Roll
from .events import Event, EventCost, Log
from .streams import Stream

# Who moves: side 0, side 1, or one of these.
CHANCE = 2
OVER = 3

MAX_MOVES = 1024  # legal at once


class Moves(Record):
    """The actions open to the side to move, with room for a script's rating of each."""

    count: int
    actions: Annotated[list[Annotated[int, "i2"]], Length(MAX_MOVES, zeroed=False)]
    ratings: Annotated[list[Annotated[float, "f4"]], Length(MAX_MOVES, zeroed=False)]


@compiled
def offer(moves: Moves, action: int) -> None:
    moves.actions[moves.count] = action
    moves.count += 1


@dataclass(frozen=True)
class Action:
    """One slot of a game's action space."""

    name: str  # unique; saved games store it
    kind: str  # what actions of one sort share, such as "fire"
    entities: tuple[tuple[str, int], ...] = ()  # the observation's (table, row) that it points at


class Narrator(ABC):
    """Puts one scenario into the game's own words. It may hold names, but nothing secret."""

    @abstractmethod
    def question(self, state: Any) -> str:
        """The decision that the side to move faces."""

    @abstractmethod
    def describe(self, state: Any, action: int) -> str:
        """A legal action, as an order at the table."""

    @abstractmethod
    def odds(self, state: Any, action: int) -> str:
        """What the dice can make of a legal action right away, or "" if there is nothing to say."""

    @abstractmethod
    def narrate(self, event: Event, viewer: int | None) -> str:
        """An event as that side sees it (None sees all), or "" to say nothing."""

    def read_free_order(self, state: Any, text: str) -> int | None:
        """A legal move that isn't among the game's actions, such as one of any length, as a number
        beyond theirs that `apply` takes. None if the text isn't such an order, and `IllegalMove`
        if it is one that the rules forbid."""
        return None

    def name_free_order(self, action: int) -> str:
        """The text that reads as that number, or "" if it is no free order."""
        return ""

    def free_order_hint(self, state: Any) -> str:
        """A sentence on the free orders that the side to move may give, if there are any."""
        return ""

    def is_secret(self, state: Any, viewer: int) -> bool:
        """Whether the pending choice or roll is about a piece that this side isn't shown."""
        return False

    def witnessed(self, state: Any, events: list[Event], viewer: int) -> list[Event]:
        """The events of one step that this side learns of, given the state before or after it."""
        return events

    def leads_in(self, state: Any, action: int) -> bool:
        """Whether an action only begins an order, which the side's next one states in full."""
        return False

    def likeness(self, state: Any, action: int) -> Hashable:
        """Equal for legal actions that differ only in name. Advice lists one of those."""
        return action

    def restates_choice(self, event: Event) -> bool:
        """Whether an event says no more than `describe` did of the action that caused it."""
        return False

    def event_costs(self, event: Event, side: int) -> Iterable[EventCost]:
        """The harm that an event does to either side. Advice counts these over simulated games,
        so texts should leave out amounts, and temperaments add up their weights."""
        return ()

    def is_ruse(self, state: Any, action: int) -> bool:
        """Whether a legal action is sly: a feint, an ambush, a trap, a blow that comes later."""
        return False

    @abstractmethod
    def name_roll(self, state: Any, roll: Roll) -> str:
        """What a draw of the chance step in `state` is for."""


class Engine(Record):
    """Where a game's compiled functions lie, for the kernels that serve every game."""

    mover: int
    legal: int
    apply: int
    roll: int
    result: int
    observe: int
    margin: int  # 0 where the game has none
    stage: int
    candidates: int
    resample: int  # 0 where nothing is hidden
    knowledge: int
    canonicalise: int
    setup_bytes: int
    state_bytes: int
    observation_bytes: int
    action_count: int


@dataclass(frozen=True, eq=False)
class Rules:
    """A game. Each function is `@compiled` and starts with `(setup, state)`.

    A setup holds what never changes in a fight and a state holds the rest. Equal positions should
    have equal bytes. A side with one legal action plays it without being asked, and every game
    must end. Scores are for side 0: 1 for a win, 0.5 for a draw and 0 for a loss.
    """

    name: str
    source: str  # "module:attribute" of this object, by which it is pickled
    sides: tuple[str, str]
    setup: type[Record]
    state: type[Record]
    observation: type[Record]  # each field is a table: a record of uint8 columns, or a list of them
    actions: tuple[Action, ...]
    events: type[IntEnum]

    mover: Callable[[Any, Any], int]  # a side, CHANCE or OVER
    legal: Callable[[Any, Any, Moves], None]  # offers at least one action to an empty list
    apply: Callable[[Any, Any, int, Log], None]  # a legal action, which never rolls
    roll: Callable[[Any, Any, Dice, Log], None]  # one chance step, of at most 10,000 outcomes
    result: Callable[[Any, Any], float]  # the score of a finished game
    observe: Callable[[Any, Any, int, Any], None]  # fills a zeroed observation for a side
    # A guess at the score of an unfinished game, for `Position.value`. A game with a network gives
    # instead the "module:attribute" of a plain function of a `Position`.
    value: Callable[[Any, Any], float] | str
    # Counts up where a side's plan ends: its decisions within one stage are one set of orders.
    stage: Callable[[Any, Any], int]
    stages_per_round: int = 1  # so that stage // stages_per_round is the round
    # The legal actions worth searching; all of them by default.
    candidates: Callable[[Any, Any, Moves], None] | None = None
    # Side 0's lead as things stand, from -1 to 1, such as in ships left. Agents give it a little
    # weight beside the score, so that they play on sensibly once a game is won or lost.
    margin: Callable[[Any, Any], float] | None = None
    # Games with hidden information give both. `resample` redraws all that a side can't know, and
    # `knowledge` hashes all that it can. Neither result may depend on what the side can't know.
    resample: Callable[[Any, Any, int, Stream], None] | None = None
    knowledge: Callable[[Any, Any, int], int] | None = None
    # For such a game, whether anything is hidden here or can be later; always, by default.
    # It isn't compiled.
    hides: Callable[[Any, Any], bool] | None = None
    # For such a game, whether the mover may have several legal actions, for all that the other side
    # knows. People are then asked even for a lone one, or the pause would give the secret away.
    may_choose: Callable[[Any, Any], bool] | None = None
    # Takes off the table the pieces that people on a side aren't shown. It isn't compiled.
    conceal: Callable[[Any, Any, int], None] | None = None
    # For the solver: clears what can no longer change a score or the legal actions, so that
    # positions which differ only in that merge. What it leaves need not be fit to narrate or save.
    canonicalise: Callable[[Any, Any], None] | None = None
    # The observation's tables that have a half for each side. If one of them grows, a stored
    # network's rows keep their places within their half.
    halved_tables: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if (self.resample is None) != (self.knowledge is None):
            raise TypeError(f"{self.name}: give both resample and knowledge, or neither")
        if len(self.action_numbers) != len(self.actions):
            raise TypeError(f"{self.name}: two actions have the same name")

    @property
    def has_secrets(self) -> bool:
        """Whether a position of this game can hold anything that a side isn't shown."""
        return bool(self.resample or self.conceal)

    @cached_property
    def action_numbers(self) -> dict[str, int]:
        return {action.name: number for number, action in enumerate(self.actions)}

    @cached_property
    def _functions(self) -> dict[str, Callable[..., Any]]:
        names = "mover", "legal", "apply", "roll", "result", "observe", "value", "stage"
        optional = "margin", "resample", "knowledge", "may_choose", "canonicalise"
        found = {name: getattr(self, name) for name in (*names, *optional)}
        found["candidates"] = self.candidates or self.legal
        return {name: function for name, function in found.items() if callable(function)}

    @cached_property
    def library(self) -> Library:
        return Library(f"{self.name}-rules", *self._functions.values())

    @cached_property
    def engine(self) -> Engine:
        wanted = self._functions.keys() & Engine.FIELDS.keys()
        return Engine(
            setup_bytes=size_of(self.setup),
            state_bytes=size_of(self.state),
            observation_bytes=size_of(self.observation),
            action_count=len(self.actions),
            **{name: self.library.address(self._functions[name]) for name in wanted},
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return find, (self.source,)


def find(source: str) -> Any:
    """The object that "module:attribute" names."""
    module, _, attribute = source.partition(":")
    return getattr(import_module(module), attribute)
