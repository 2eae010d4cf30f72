"""A game at the terminal: ask whoever is due, tell what happens, and keep the game saved."""

import sys
from collections.abc import Callable
from typing import Any, TypeVar

from ....agents import advise
from ....agents.names import strongest, using_tuned
from ....rules.core import GivenDice, Roll, VoidmindError
from ....scenarios import Game
from ....scenarios.files.disk import user_path
from ....scenarios.files.store import SaveFile
from ....scenarios.game import HistoryEntry
from ....scenarios.links.play_outs import child_under_way, handover_in
from ...common import position_text
from ...common.advice_text import advice_lines
from ...common.learner import FightLearner
from ...common.learning_text import reads_cache
from ...common.opponent import SeatedAgent
from ...common.seating import PERSON, DiceMode, Seating
from ...common.typed_input import read_dice, read_move
from ..output import note
from ..waiting import wait_for
from . import links
from .autosave import Autosave, shared_steps

Answer = TypeVar("Answer")

HELP = """\
  3, or a move's words   play that move
  7 3, or 10             real dice: each face, or just the result (=1 for one die's result)
  roll                   have this one rolled for you
  hint                   advice on this move
  moves                  list every move
  show                   show the position
  undo                   take back the last move or roll that you typed
  save FILE              save there, now and after every step
  quit                   stop; the game is kept"""
_QUIT = "quit", "q", "exit"
_ANSWERS = "play", "roll", "undo", "back", *_QUIT  # to the offer of a play-out


class _Quit(Exception):
    pass


class _Undone(Exception):
    """The question that was being asked no longer stands."""


class TerminalGame:
    def __init__(
        self,
        game: Game,
        seating: Seating,
        file: SaveFile | None,
        tell: Callable[..., None],
        learns: bool = False,
    ) -> None:
        self.game, self.seating, self._tell = game, seating, tell
        self._agents = {
            side: SeatedAgent(name, game, side, thinks_ahead=learns)
            for side, name in enumerate(seating.players)
            if name != PERSON
        }
        for opponent in self._agents.values():
            opponent.agent.check(game.opening)
        self._has_commander = any(reads_cache(each.agent) for each in self._agents.values())
        # People get the commander's hints, whoever they play against.
        is_wanted = learns and (self._has_commander or seating.people)
        self._learner, self._learning_told = FightLearner() if is_wanted else None, ""
        # Where two people share the screen, it shows what the one at the keyboard knows.
        self._viewer = seating.viewer
        self._pictured: tuple[int, int | None] | None = None
        self._unread = ""  # a piped line that is for the next question
        self.autosave = Autosave(game, file, tell)

    def run(self) -> None:
        """Play until the game ends, or the person quits or runs out of input."""
        try:
            position = self.game.position
            if position.is_chance or (not position.is_over and position.mover in self._agents):
                self._show()
            while True:
                try:
                    if self.game.position.is_over:
                        return self._finish()
                    undone, entry = self.game.undone, self._step()
                except _Undone:
                    self.save()
                    continue
                if undone and not self._was_typed(entry):
                    self._spare(undone, entry)
                if self.save() and (lines := position_text.step_lines(entry, self._viewer)):
                    self._tell(*lines)
        except _Quit:
            return

    def close(self) -> None:
        if self._learner:
            self._learner.close()
        for opponent in self._agents.values():
            opponent.close()

    def save(self) -> bool:
        """False if the game had been played on elsewhere, and what was done here is dropped."""
        before = self.game.copy()
        if self.autosave.save():
            return True
        return not self._tell_changes(before)

    def _tell_changes(self, before: Game) -> bool:
        """After catching up with the file. False if only its settings had changed."""
        game = self.game
        steps, now = ([entry.as_data() for entry in each.history] for each in (before, game))
        if (steps, before.thrown) == (now, game.thrown):
            return False
        shared, self._pictured = shared_steps(steps, now), None
        self._tell(f"The game was changed elsewhere. Caught up with {self.autosave.file.path}.")
        for entry in game.history[shared:]:
            if lines := position_text.step_lines(entry, self._viewer):
                self._tell(*lines)
        return True

    def _spare(self, undone: list[dict[str, Any]], entry: HistoryEntry) -> None:
        """A step that nobody typed mustn't cost the redo list that the file came with."""
        if undone[0] == entry.as_data():
            self.game.undone = undone[1:]
        else:
            self._tell("Playing on drops the steps that could be redone.")
            self.autosave.back_up()

    def _step(self) -> HistoryEntry:
        game, position = self.game, self.game.position
        if self._learner:
            self._learner.follow(game)
        if position.is_chance:
            self._offer_play_out()
            return self._typed_roll() if self.seating.dice == DiceMode.MANUAL else self._own_roll()
        if position.is_forced:
            return game.apply(position.legal_actions()[0])
        if (side := position.mover) not in self._agents:
            return game.apply(self._typed_move())
        return game.apply(wait_for("Thinking", lambda: self._agents[side].choose(game)))

    def _typed_move(self) -> int:
        position = self.game.position
        self._viewer = position.mover
        self._tell_of_learning()
        for opponent in self._agents.values():
            opponent.ponder(position)
        if self._pictured != (position.stage, self._viewer):
            self._show()
        else:
            self._tell("")
        self._tell(
            position.narrator.question(position.state), *position_text.numbered_moves(position)
        )
        return self._ask(f"{position.to_move}> ", lambda text: read_move(position, text))

    def _tell_of_learning(self) -> None:
        if self._learner and self._has_commander:
            status = self._learner.status(self.game.position)
            if status != self._learning_told:
                self._tell(status)
            self._learning_told = status

    def _offer_play_out(self) -> None:
        """The game's own dice wait for an answer. Real ones are asked for anyway."""
        if not (offer := links.offer(self.game)):
            return
        is_begun = bool(child_under_way(self.game))
        if self.seating.dice == DiceMode.MANUAL:
            self._tell(offer)
        elif self.seating.people or is_begun:
            self._tell(offer, "Or type roll.")
            if not (is_begun or sys.stdin.isatty()):  # a list of moves needn't foresee this
                self._unread = self._unread or sys.stdin.readline()
                if not self._unread.strip().lower().startswith(_ANSWERS):
                    return
            self._ask("> ", _only_roll)

    def _typed_roll(self) -> HistoryEntry:
        game = self.game
        if game.thrown:
            self._tell(f"So far in this roll: {', '.join(map(str, game.thrown))}.")
        while roll := game.next_draw():
            self._tell(f"Roll {position_text.name_roll(game.position, roll, self._viewer)}.")
            result = self._ask("dice> ", lambda text, roll=roll: self._dice(roll, text))
            game.thrown.append(result)
            if game.next_draw() and not self.save():
                raise _Undone
        return game.roll(GivenDice(game.thrown))

    def _own_roll(self) -> HistoryEntry:
        """Real dice that were given for its first draws stand."""
        game = self.game
        if not game.thrown:
            return game.roll()
        while draw := game.next_draw():
            game.thrown.append(game.any_result(draw))
        return game.roll(GivenDice(game.thrown))

    def _dice(self, roll: Roll, text: str) -> int:
        if text.lower() == "roll":
            return self.game.any_result(roll)
        return read_dice(roll, text, "Or type roll, or help.")

    def _finish(self) -> None:
        self._show()
        self._tell(position_text.standing(self.game.position))
        if not sys.stdin.isatty():
            return
        can_undo = self._last_typed() is not None
        if lines := links.last_choices(self.game, can_undo):
            self._tell(*lines)
        elif not can_undo:
            return
        else:
            self._tell("Type undo to take back your last step, or quit.")
        self._ask("> ", _refuse)

    def _ask(self, prompt: str, read: Callable[[str], Answer]) -> Answer:
        while True:
            text, before = self._line(prompt), self.game.copy()
            if text.lower() in _QUIT:
                raise _Quit
            self.autosave.refresh()
            if self.game.file != before.file and self._tell_changes(before):
                if text:
                    self._tell(f"{text[:60]!r} was typed for the old position, so it wasn't used.")
                raise _Undone
            try:
                if text and not self._obey(text):
                    return read(text)
            except VoidmindError as mistake:
                self._tell(str(mistake))

    def _line(self, prompt: str) -> str:
        print(prompt, end="", file=sys.stderr, flush=True)
        line, self._unread = self._unread or sys.stdin.readline(), ""
        if not line or not sys.stdin.isatty():
            note(line.strip())  # in place of a terminal's echo
        if not line:
            raise _Quit
        return line.strip()

    def _obey(self, text: str) -> bool:
        """Carry out a command. False if the text isn't one."""
        links.obey(text, self.game, self.autosave.write, self._tell)
        word, _, rest = text.partition(" ")
        match word.lower(), rest.strip():
            case "help" | "?", "":
                self._tell(HELP + links.HELP * bool(self.game.link or handover_in(self.game)))
            case "show", "":
                self._show()
            case "moves" | "hint", "" if not self.game.position.to_move:
                self._tell(position_text.standing(self.game.position, self._viewer))
            case "moves", "":
                self._tell(*position_text.numbered_moves(self.game.position, limit=None))
            case "hint", "":
                self._hint()
            case "undo" | "u", "":
                self._undo()
            case "save", name:
                self._save_as(name)
            case _:
                return False
        return True

    def _hint(self) -> None:
        game, known = self.game, self.game.position.seen_by(self.game.position.mover)
        for opponent in self._agents.values():
            opponent.rest()
        adviser = strongest(game.position.rules)
        adviser = using_tuned(adviser) if self._learner else adviser
        self._tell(*advice_lines(advise(known, agent=adviser, seed=game.seed)))

    def _show(self) -> None:
        position = self.game.position
        self._pictured = position.stage, self._viewer
        self._tell("", position_text.picture(position, self._viewer), "")

    def _last_typed(self) -> int | None:
        """The last step that a person typed, since the position was last edited."""
        for number, entry in reversed(list(enumerate(self.game.history))):
            if entry.result:
                return number
            if entry.edit:
                break
            if self._was_typed(entry):
                return number
        return None

    def _was_typed(self, entry: HistoryEntry) -> bool:
        rolled = bool(entry.dice) and self.seating.dice == DiceMode.MANUAL
        return rolled or (entry.before.mover in self.seating.people and entry.was_chosen)

    def _undo(self) -> None:
        if self.game.thrown:
            self.game.thrown = []
            self._tell("Took back the dice of this roll.")
            raise _Undone
        if (number := self._last_typed()) is None:
            raise VoidmindError("There is nothing to undo.")
        entry = self.game.history[number]
        what = "the roll" if entry.action is None else f"'{entry.before.describe(entry.action)}'"
        what = "the result that was played out" if entry.result else what
        self.game.rewind(number)
        self._pictured = None
        self._tell(f"Took back {what}, and all that followed.")
        raise _Undone

    def _save_as(self, name: str) -> None:
        self.autosave.save_as(user_path(name.strip("'\"")) if name else self.autosave.file.path)
        self._tell(f"Saved to {self.autosave.file.path}.")


def _only_roll(text: str) -> None:
    if text.lower() != "roll":
        raise VoidmindError("Type play out, roll or help.")


def _refuse(text: str) -> None:
    raise VoidmindError("The game is over. Type undo, or quit.")
