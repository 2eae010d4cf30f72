"""A position in any game: the direct interface, and a custom agent's forward model."""

import operator
from collections import defaultdict
from dataclasses import dataclass, field
from statistics import fmean
from typing import Any

import numpy as np

from ..jit.records import Record
from .contract import CHANCE, OVER, Moves, Narrator, Rules, find
from .dice import Dice, Roll
from .errors import IllegalMove, VoidmindError, did_you_mean
from .events import Event, Log, read_events
from .observations import split_tables
from .rolling import DiceSource, enumerate_outcomes
from .streams import stream_for

Side = int | str
VALUE_SAMPLES = 8  # of what a side can't know


@dataclass
class Transition:
    """What one action or one chance step did."""

    events: list[Event]
    rolls: list[Roll] = field(default_factory=list)


class Position:
    """A setup and a state, with the rules that move it on and the words to describe it.

    Sides are given by name or number, and actions by name or number. `play` is the usual way
    forward; `apply` and `roll` take one step at a time.
    """

    def __init__(self, rules: Rules, setup: Record, state: Record, narrator: Narrator) -> None:
        self.rules = rules
        self.setup: Any = setup
        self.state: Any = state
        self.narrator = narrator

    def _ask(self, function: Any, *arguments: Any) -> Any:
        return self.rules.library[function](self.setup, self.state, *arguments)

    @property
    def mover(self) -> int:
        """The number of the side to move, or CHANCE, or OVER."""
        return self._ask(self.rules.mover)

    @property
    def to_move(self) -> str | None:
        """The name of the side to move; None if a roll is due or the game is over."""
        mover = self.mover
        return self.rules.sides[mover] if mover < CHANCE else None

    @property
    def is_chance(self) -> bool:
        return self.mover == CHANCE

    @property
    def is_over(self) -> bool:
        return self.mover == OVER

    @property
    def stage(self) -> int:
        """A number that changes where a side's plan ends."""
        return self._ask(self.rules.stage)

    @property
    def hides_anything(self) -> bool:
        """Whether either side has a secret now, or can have one later."""
        hides = self.rules.hides
        return bool(self.rules.resample) and (hides is None or hides(self.setup, self.state))

    def side_number(self, side: Side) -> int:
        return side_number(self.rules, side)

    def score(self, side: Side) -> float:
        """1, 0.5 or 0 for a side that has won, drawn or lost."""
        if not self.is_over:
            raise VoidmindError("The game isn't over, so it has no score yet.")
        return self._for_side(self._ask(self.rules.result), side)

    def value(self, side: Side) -> float:
        """The side's score if the game is over, and otherwise what it can expect if both sides go
        on to play well, from only what that side knows."""
        known = self if self.is_over else self.seen_by(side)
        if self.is_over or not self.hides_anything:
            return known.true_value(side)
        return fmean(known.resample(side, seed).true_value(side) for seed in range(VALUE_SAMPLES))

    def true_value(self, side: Side) -> float:
        """As `value`, but for someone who sees everything, such as the GM."""
        guess = self.rules.result if self.is_over else self.rules.value
        return self._for_side(
            find(guess)(self) if isinstance(guess, str) else self._ask(guess), side
        )

    def _for_side(self, score: float, side: Side) -> float:
        return 1 - score if self.side_number(side) else score

    def legal_actions(self) -> list[int]:
        """Empty if a roll is due or the game is over."""
        return self._listed(self.rules.legal)

    def candidate_actions(self) -> list[int]:
        """The legal actions that are worth searching."""
        return self._listed(self.rules.candidates or self.rules.legal)

    @property
    def is_forced(self) -> bool:
        """Whether the side to move has only one legal action, and the other side can tell."""
        if len(self.legal_actions()) != 1:
            return False
        return not (self.rules.may_choose and self._ask(self.rules.may_choose))

    def _listed(self, lister: Any) -> list[int]:
        moves = Moves()
        if self.mover < CHANCE:
            self._ask(lister, moves)
        return moves.actions[: moves.count]

    def action_mask(self) -> np.ndarray:
        mask = np.zeros(len(self.rules.actions), bool)
        mask[self.legal_actions()] = True
        return mask

    def action_name(self, action: int) -> str:
        if 0 <= action < len(self.rules.actions):
            return self.rules.actions[action].name
        if name := self.narrator.name_free_order(action):
            return name
        raise IllegalMove(f"Actions run from 0 to {len(self.rules.actions) - 1}, not {action}.")

    def require_choice(self) -> None:
        """Raise `IllegalMove` unless a side is to move."""
        if (mover := self.mover) >= CHANCE:
            raise IllegalMove("The game is over." if mover == OVER else "A roll comes first.")

    def legal_action(self, action: int | str) -> int:
        """The number of an action or a free order, which must be legal now."""
        self.require_choice()
        legal = self.legal_actions()
        if isinstance(action, str):
            number = self.rules.action_numbers.get(action)
        else:
            number = operator.index(action) if hasattr(action, "__index__") else None
        if number is None or number not in legal:
            text = action if isinstance(action, str) else self.narrator.name_free_order(number or 0)
            if (free := self.narrator.read_free_order(self.state, text)) is not None:
                return free
            known = number is not None and 0 <= number < len(self.rules.actions)
            name = self.action_name(number) if known and number is not None else action
            hint = did_you_mean(name, map(self.action_name, legal))
            raise IllegalMove(f"{name!r} isn't a legal move for {self.to_move} now. {hint}")
        return number

    def describe(self, action: int | str) -> str:
        """A legal action in the game's own words."""
        return self.narrator.describe(self.state, self.legal_action(action))

    def leads_in(self, action: int) -> bool:
        """Whether a legal action only begins an order, as picking a unit does before its square."""
        return self.narrator.leads_in(self.state, action)

    def narrate(self, events: list[Event], viewer: Side | None = None) -> list[str]:
        """Events as sentences, leaving out what `viewer` can't see."""
        side = None if viewer is None else self.side_number(viewer)
        events = events if side is None else self.narrator.witnessed(self.state, events, side)
        return [text for event in events if (text := self.narrator.narrate(event, side))]

    def apply(self, action: int | str) -> Transition:
        """Take one action and stop, even if a roll or a forced move is next."""
        log = Log(wanted=True)
        self._ask(self.rules.apply, self.legal_action(action), log)
        return Transition(read_events(log, self.rules.events))

    def roll(self, dice: DiceSource) -> Transition:
        """Take one chance step. If the dice run out or don't fit, nothing changes."""
        (self.state, log), rolls = dice.run(self._rolled)
        return Transition(read_events(log, self.rules.events), rolls)

    def _rolled(self, dice: Dice) -> tuple[Record, Log]:
        if not self.is_chance:
            raise IllegalMove("No roll is due.")
        state, log = self.state.copy(), Log(wanted=True)
        self.rules.library[self.rules.roll](self.setup, state, dice, log)
        return state, log

    def settle(self, dice: DiceSource) -> list[Event]:
        """Roll and play forced moves, until a side has a real choice or the game is over."""
        events: list[Event] = []
        while (mover := self.mover) != OVER:
            if mover == CHANCE:
                events += self.roll(dice).events
            elif len(legal := self.legal_actions()) == 1:
                events += self.apply(legal[0]).events
            else:
                break
        return events

    def play(self, action: int | str, dice: DiceSource) -> list[Event]:
        """Apply an action, then settle."""
        return self.apply(action).events + self.settle(dice)

    def outcomes(self) -> list[tuple[float, "Position"]]:
        """Every position that the chance step can lead to, with its exact probability."""
        merged: dict[bytes, float] = defaultdict(float)
        for probability, (state, _) in enumerate_outcomes(self._rolled):
            merged[bytes(state)] += probability
        restore = self.rules.state.from_buffer_copy
        return [(probability, self._with(restore(state))) for state, probability in merged.items()]

    def observe(self, side: Side) -> dict[str, np.ndarray]:
        """A side's entity tables, as the environments give them."""
        observation = self.rules.observation()
        self._ask(self.rules.observe, self.side_number(side), observation)
        return split_tables(
            self.rules.observation, np.frombuffer(memoryview(observation), np.uint8)
        )

    def copy(self) -> "Position":
        return self._with(self.state.copy())

    def resample(self, side: Side, seed: int | None = None) -> "Position":
        """A copy in which whatever `side` can't know is drawn afresh."""
        world, number = self.copy(), self.side_number(side)
        if self.rules.resample:
            world._ask(self.rules.resample, number, stream_for(seed, "world"))
        return world

    def view(self, side: Side) -> "Position":
        """What an agent is handed: a copy that depends only on what `side` knows."""
        return self.resample(side, seed=0).detached()

    def seen_by(self, side: Side) -> "Position":
        """What a person on that side is shown: its view, less any pieces that it can't see."""
        view = self.view(side)
        if self.rules.conceal:
            self.rules.conceal(view.setup, view.state, self.side_number(side))
        return view

    def detached(self) -> "Position":
        """A copy with its own setup as well, which `copy` shares since play never changes it."""
        return Position(self.rules, self.setup.copy(), self.state.copy(), self.narrator)

    def _with(self, state: Record) -> "Position":
        return Position(self.rules, self.setup, state, self.narrator)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Position) and (self.setup, self.state) == (
            other.setup,
            other.state,
        )


def side_number(rules: Rules, side: Side) -> int:
    """0 or 1, from a side's name or number."""
    if side in (0, 1):
        return int(side)
    if isinstance(side, str) and side.lower() in rules.sides:
        return rules.sides.index(side.lower())
    raise VoidmindError(f"{rules.name} has no side {side!r}. {did_you_mean(side, rules.sides)}")
