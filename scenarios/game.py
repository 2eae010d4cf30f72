"""A game being played: its history, undo, and the saved-game file."""

import copy
import json
import operator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from random import Random
from typing import Annotated, Any, Self

from pydantic import AfterValidator, Field, model_validator

from ..rules.core import Event, GivenDice, NeedRoll, Position, RandomDice, Roll, VoidmindError
from ..rules.core.dice import MAX_ROLLS
from ..rules.core.rolling import DiceSource, dice_in, read_roll
from ..rules.core.streams import checked_seed, seed_for
from ..rules.missions.secrets import has_secret_orders, is_secret_roll
from .files.disk import real_path, user_path
from .files.documents import MAX_JSON_BYTES, Document, FieldError, parse_document
from .files.json_text import MAX_JSON_VALUES
from .files.kinds import A_CAMPAIGN, is_campaign
from .files.spelling import loose_key, matching
from .files.store import ANY_REVISION, SaveFile
from .scenario import Scenario
from .schema.links import MAX_PLAY_OUTS, Link, LinkedResult, PlayOut, link_from_table
from .schema.model import FORMAT_VERSION, Model, Story, Version, parse

SAVED_GAME = "voidmind-game"
MAX_HISTORY = 50_000
MAX_EDITS = 500  # each is a whole scenario, to check and to hold in memory


class TooLong(VoidmindError):
    """A game past the limits of a file, which couldn't be opened again."""


def hides_choices(position: Position, viewer: int | str | None) -> bool:
    """Whether what the mover is asked, and may answer, could give a secret away to `viewer`."""
    if viewer is None or not position.rules.has_secrets:
        return False
    return position.mover != position.side_number(viewer)


def is_secret(position: Position, viewer: int | str | None) -> bool:
    """Whether the next step is told to `viewer` only by what comes of it."""
    if viewer is None:
        return False
    if position.rules.resample and position.to_move:
        return hides_choices(position, viewer)
    side = position.side_number(viewer)
    return is_secret_roll(position, side) or position.narrator.is_secret(position.state, side)


def _hides_from(position: Position, viewer: int | str | None) -> bool:
    if viewer is None:
        return False
    if position.rules.resample or has_secret_orders(position, position.side_number(viewer)):
        return True
    return position.seen_by(viewer) != position


@dataclass(frozen=True)
class HistoryEntry:
    """One step of a game: an action, a roll, or an edit by the GM."""

    before: Position
    scenario: Scenario  # that `before` belongs to
    action: int | None = None
    dice: list[int] | None = None
    edit: Scenario | None = None
    events: list[Event] = field(default_factory=list)
    note: str = ""  # what an edit changed
    result: LinkedResult | None = None  # of another game, if the edit brought that back

    @cached_property
    def was_chosen(self) -> bool:
        """Whether a side had a real choice here, for all that the other can tell."""
        return self.action is not None and not self.before.is_forced

    def lines(self, viewer: int | str | None = None) -> list[str]:
        """The step in words. A forced or secret move is told only by what came of it."""
        if viewer not in self._told:
            self._told[viewer] = self._lines(viewer)
        return list(self._told[viewer])

    @cached_property
    def _told(self) -> dict[int | str | None, list[str]]:
        """Kept, since a page shows the log again after every step."""
        return {}

    def _lines(self, viewer: int | str | None) -> list[str]:
        if self.result:
            return self.result.lines
        if self.edit:
            is_open = not any(
                _hides_from(each, viewer) for each in (self.before, self.edit.start())
            )
            return [self.note if self.note and is_open else "The GM edits the position."]
        is_told = self.was_chosen and not is_secret(self.before, viewer)
        if self.action is not None and is_told and not self.before.leads_in(self.action):
            news = [each for each in self.events if not self.before.narrator.restates_choice(each)]
            choice = f"{self.before.to_move}: {self.before.describe(self.action)}."
            return [choice, *self.before.narrate(news, viewer)]
        return self.before.narrate(self.events, viewer)

    def as_data(self) -> dict[str, Any]:
        if self.edit:
            return self._edit_data
        if self.action is None:
            return {"dice": self.dice}
        return {"action": self.before.action_name(self.action)}

    @cached_property
    def _edit_data(self) -> dict[str, Any]:
        """Kept, since a game is written out after every step."""
        data = {"edit": self.edit and self.edit.as_data(resolved=True)}
        data |= {"result": self.result.as_data()} if self.result else {}
        return data | {"note": self.note} if self.note else data


_Results = Annotated[list[int], Field(max_length=MAX_ROLLS, fail_fast=True)]


class _SavedEntry(Model):
    action: str | None = None
    dice: _Results | None = None
    edit: dict[str, Any] | None = None
    note: Story = ""
    result: LinkedResult | None = None

    @model_validator(mode="after")
    def _is_one_thing(self) -> Self:
        if [self.action, self.dice, self.edit].count(None) != 2:
            raise ValueError("must hold one of action, dice and edit.")
        return self


def _has_few_edits(steps: list[_SavedEntry]) -> list[_SavedEntry]:
    if sum(step.edit is not None for step in steps) > MAX_EDITS:
        raise ValueError(f"must hold at most {MAX_EDITS} edits.")
    return steps


_Steps = Annotated[
    list[_SavedEntry], Field(max_length=MAX_HISTORY, fail_fast=True), AfterValidator(_has_few_edits)
]


class _SavedGame(Model):
    format: str
    version: Version
    seed: int
    table: dict[str, str] = Field(default_factory=dict)
    scenario: dict[str, Any]
    history: _Steps
    position: dict[str, Any]
    thrown: _Results = Field(default=[])
    undone: _Steps = Field(default=[])
    link: Link | None = None
    play_outs: list[PlayOut] = Field(default=[], max_length=MAX_PLAY_OUTS)


class Game:
    """A position together with how it came about. Each method adds to `history`.

    The game's own dice depend on its seed and the step's number, so undoing a step and doing it
    again, or saving and resuming, doesn't roll them anew.
    """

    def __init__(self, scenario: Scenario, seed: int | None = None) -> None:
        self.opening = scenario
        self.scenario = scenario  # the opening, or else the latest edit
        self.seed = seed
        self.position = scenario.start()
        self.history: list[HistoryEntry] = []
        self.table: dict[str, str] = {}  # how the game is being played, such as who is which side
        self.warning = ""  # set if a loaded history no longer replays
        self.thrown: list[int] = []  # the real dice given so far, for a roll of several draws
        self.undone: list[dict[str, Any]] = []  # the steps that `redo` takes, as a file has them
        self.link: Link | None = None  # to what it was opened for
        self.play_outs: tuple[PlayOut, ...] = ()  # the games that were opened for its rolls
        self.file: SaveFile | None = None  # that it was last read from or written to
        self._seen: dict[Path, SaveFile] = {}  # every such file, by its real path

    @property
    def seed(self) -> int:
        return self._seed

    @seed.setter
    def seed(self, seed: int | None) -> None:
        # Of a fresh one, JSON readers keep 53 bits.
        self._seed = seed_for(None) >> 10 if seed is None else checked_seed(seed)

    def copy(self) -> "Game":
        """One that can be played on without changing this one."""
        twin = copy.copy(self)
        twin.position, twin.table = self.position.copy(), dict(self.table)
        twin.history, twin.thrown = list(self.history), list(self.thrown)
        twin._seen = dict(self._seen)
        return twin

    def _repr_svg_(self) -> str:
        return self.now()._repr_svg_()

    def now(self) -> Scenario:
        """The current position as a scenario."""
        return self.scenario.at(self.position)

    def apply(self, action: int | str) -> HistoryEntry:
        before, number = self.position.copy(), self.position.legal_action(action)
        after = before.copy()
        step = after.apply(number)
        return self._add(
            HistoryEntry(before, self.scenario, action=number, events=step.events), after
        )

    def roll(self, dice: DiceSource | None = None) -> HistoryEntry:
        """Take one chance step, with the game's own dice unless others are given."""
        before, after = self.position.copy(), self.position.copy()
        step = after.roll(dice or RandomDice(seed_for(self.seed, len(self.history))))
        results = [roll.result for roll in step.rolls]
        return self._add(
            HistoryEntry(before, self.scenario, dice=results, events=step.events), after
        )

    def next_draw(self) -> Roll | None:
        """The draw that the due roll needs after those in `thrown`, if it needs another."""
        try:
            self.position.copy().roll(GivenDice(self.thrown))
        except NeedRoll as need:
            return need.roll
        return None

    def any_result(self, draw: Roll) -> int:
        """The game's own dice for the next draw, where real ones are being given."""
        random = Random(seed_for(self.seed, len(self.history), len(self.thrown)))
        return read_roll(draw, [random.randint(1, draw.sides) for _ in range(dice_in(draw))])

    def settle(self, dice: DiceSource | None = None) -> list[HistoryEntry]:
        """Roll and play forced moves, until a side has a real choice or the game is over.

        A lone move waits like any other if playing it unasked would give a secret away.
        """
        start = len(self.history)
        while True:
            if self.position.is_chance:
                self.roll(dice)
            elif self.position.is_forced:
                self.apply(self.position.legal_actions()[0])
            else:
                return self.history[start:]

    def play(self, action: int | str, dice: DiceSource | None = None) -> list[HistoryEntry]:
        return [self.apply(action), *self.settle(dice)]

    def edit(
        self, scenario: Scenario, note: str = "", result: LinkedResult | None = None
    ) -> HistoryEntry:
        """Carry on from another position of the same game, such as `now()` with a change."""
        if scenario.game != self.opening.game:
            raise VoidmindError(f"This is a game of {self.opening.game}, not {scenario.game}.")
        if sum(entry.edit is not None for entry in self.history) >= MAX_EDITS:
            raise VoidmindError(
                f"A game holds at most {MAX_EDITS} edits. To go on editing, start a new one from "
                "this position: voidmind new SAVED_GAME FILE"
            )
        entry = HistoryEntry(self.position, self.scenario, edit=scenario, note=note, result=result)
        self.scenario, self.position = scenario, scenario.start()
        return self._add(entry, self.position)

    def _add(self, entry: HistoryEntry, after: Position) -> HistoryEntry:
        # The step was taken on a copy, so that Ctrl-C during it leaves the game whole.
        self.position.state = after.state
        self.history.append(entry)
        self.thrown, self.undone = [], []
        return entry

    def rewind(self, length: int) -> None:
        """Go back to when the history was this long."""
        if not 0 <= length <= len(self.history):
            raise VoidmindError(f"The game has {len(self.history)} steps, so there is no {length}.")
        if undone := self.history[length:]:
            self.position, self.scenario = undone[0].before.copy(), undone[0].scenario
            del self.history[length:]
            self.undone = [*(entry.as_data() for entry in undone), *self.undone]
            self.thrown = []

    def redo(self) -> HistoryEntry:
        """Take again one step, the first of those that were undone."""
        if not self.undone:
            raise VoidmindError("There is nothing to redo.")
        step, *later = self.undone
        entry = self._retake(parse(_SavedEntry, step), "the step to redo")
        self.undone = later
        return entry

    def undo(self, side: int | str | None = None) -> bool:
        """Take back the last edit or real choice (of one side, if given). False if none."""
        for length, entry in reversed(list(enumerate(self.history))):
            theirs = side is None or entry.before.mover == entry.before.side_number(side)
            if entry.edit or (theirs and entry.was_chosen):
                self.rewind(length)
                return True
        return False

    def as_data(self) -> dict[str, Any]:
        optional = {
            "thrown": [*map(operator.index, self.thrown)],
            "undone": self.undone,
            "link": self.link and self.link.as_data(short=False),
            "play_outs": [each.as_data() for each in self.play_outs],
        }
        return {
            "format": SAVED_GAME,
            "version": FORMAT_VERSION,
            "seed": self.seed,
            "table": self.table,
            "scenario": self.opening.as_data(resolved=True),
            "history": [entry.as_data() for entry in self.history],
            "position": self.now().as_data(resolved=True),
        } | {key: value for key, value in optional.items() if value}

    def as_file(self) -> bytes:
        """Refuses a game whose file couldn't be opened again."""
        text = json.dumps(data := self.as_data(), indent=1, ensure_ascii=False) + "\n"
        # A file's name, such as a checkpoint's, needn't be valid Unicode.
        _check_readable(data, content := text.encode(errors="backslashreplace"))
        return content

    def save(self, path: str | Path) -> None:
        """Write the game, in place of whatever is there.

        A file that this game has read or written is refused if something else has changed it since.
        """
        path = user_path(path)
        seen = self._seen.get(real_path(path), SaveFile(path, ANY_REVISION))
        self.save_to(replace(seen, path=path))

    def save_to(self, file: SaveFile) -> SaveFile:
        return self._saw(file.write(self.as_file()))

    def _saw(self, file: SaveFile) -> SaveFile:
        self.file = self._seen[real_path(file.path)] = file
        return file

    def catch_up(self, later: "Game") -> None:
        """Become a later reading of this game's file."""
        seen = self._seen | later._seen
        vars(self).update(vars(later.copy()), _seen=seen)

    @staticmethod
    def load(path: str | Path) -> "Game":
        """Open a saved game at its saved position.

        If the history no longer leads there, the part that replays is kept, an edit joins it to
        the saved position, and `warning` says so. Saving over that file then keeps a copy of it.
        """
        file, content = SaveFile.read(user_path(path))
        return Game.read(parse_document(content, file.path), file)

    @staticmethod
    def read(document: Document, file: SaveFile | None = None) -> "Game":
        """`file` is where the document came from."""
        saved = read_saved(document)
        opening, current = saved_scenarios(document)
        game = Game(opening, saved.seed)
        game.table = dict(saved.table)
        game.link, game.play_outs = saved.link, tuple(saved.play_outs)
        if parent := game.table.pop("parent", ""):
            game.link = game.link or link_from_table(parent, game.seed)
        if not game._replay(saved, document) or game.position != current.start():
            edits = [n for n, entry in enumerate(game.history) if entry.edit]
            if len(edits) == MAX_EDITS:  # which leaves no room for the one below
                game.rewind(edits[-1])
            game.warning = (
                f"{document.origin}: {len(game.history)} of {len(saved.history)} steps replay "
                "under these rules, and don't lead to the saved position. Using the saved one."
            )
            game.edit(current)
        game.undone = [entry.as_data() for entry in saved.undone]
        with suppress(VoidmindError):  # dice that no longer fit are asked for again
            for result in saved.thrown:
                if draw := game.next_draw():
                    game.thrown.append(read_roll(draw, result))
        if file:
            game._saw(replace(file, needs_backup=bool(game.warning)))
        return game

    def _replay(self, saved: _SavedGame, document: Document) -> bool:
        try:
            for entry in saved.history:
                self._retake(entry, document.origin)
        except VoidmindError:
            return False
        return True

    def _as_named(self, action: str) -> str:
        """The rules' own name for an action that was typed in another way."""
        if action in self.position.rules.action_numbers:
            return action
        legal = list(map(self.position.action_name, self.position.legal_actions()))
        return legal[found[0]] if len(found := matching(action, legal)) == 1 else action

    def _retake(self, saved: _SavedEntry, origin: str) -> HistoryEntry:
        if saved.edit is not None:
            return self.edit(Scenario.read(Document(saved.edit, origin)), saved.note, saved.result)
        if saved.action is not None:
            return self.apply(self._as_named(saved.action))
        entry = self.roll(dice := GivenDice(saved.dice or ()))
        if dice.remaining:
            self.rewind(len(self.history) - 1)
            raise VoidmindError(f"{origin}: holds more dice than its roll takes.")
        return entry


def _check_readable(data: dict[str, Any], content: bytes) -> None:
    steps = {key: data.get(key, []) for key in ("history", "undone")}
    if (
        max(map(len, steps.values())) > MAX_HISTORY
        or len(content) > MAX_JSON_BYTES
        or sum(map(content.count, b",[{")) > MAX_JSON_VALUES
    ):
        raise TooLong(
            f"This game is too long to save: a file holds {MAX_HISTORY:,} steps and "
            f"{MAX_JSON_BYTES >> 20} MB. Carry on in a new game, from its position."
        )
    # Actions and dice are the rules' own, and are too many to check again after every step.
    edits = {key: [step for step in each if "edit" in step] for key, each in steps.items()}
    read_saved(Document(data | edits, "This game can't be saved"))


def saved_scenarios(document: Document) -> tuple[Scenario, Scenario]:
    """The opening and the position of a document that `read_saved` has passed."""
    opening, current = (Scenario.read(document, (key,)) for key in ("scenario", "position"))
    if current.game != opening.game:
        raise document.error(FieldError(("position", "game"), f"must be {opening.game}."))
    return opening, current


def is_saved_game(document: Document) -> bool:
    """True of a damaged one too, so that its mistake is reported as a saved game's."""
    given = document.data if isinstance(document.data, dict) else {}
    data = {loose_key(key): value for key, value in given.items()}
    return data.get("format") == SAVED_GAME or data.keys() >= {"history", "position"}


def read_saved(document: Document) -> _SavedGame:
    if is_campaign(document.data):
        raise VoidmindError(f"{document.origin}: {A_CAMPAIGN}")
    if not is_saved_game(document):
        raise VoidmindError(f"{document.origin}: isn't a saved game. 'voidmind play' writes those.")
    try:
        saved = parse(_SavedGame, document.data)
        if loose_key(saved.format) != loose_key(SAVED_GAME):
            raise FieldError(("format",), f"must be {SAVED_GAME!r}.")
    except FieldError as error:
        raise document.error(error) from None
    document.data = document.data | {"scenario": saved.scenario, "position": saved.position}
    return saved
