"""One game on the table: the changes made to it, and the commander that plays in it."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ....rules.core import VoidmindError
from ....scenarios import Game
from ....scenarios.files.store import SaveConflict, SaveFile
from ....scenarios.game import TooLong
from ...common.learner import FightLearner
from ...common.opponent import SeatedAgent
from ...common.settings import TableSettings, is_paused, set_paused
from ..errors import Conflict, Refusal
from ..workload import working
from . import steps


@dataclass(frozen=True)
class Snapshot:
    """A game that is never changed again, so any thread may read it."""

    game: Game
    file: SaveFile
    memo: dict[str, Any] = field(default_factory=dict)

    @property
    def revision(self) -> str:
        return self.file.revision


class OpenGame:
    def __init__(self, path: Path, learner: FightLearner | None) -> None:
        self.path, self.name, self.learner = path, path.stem, learner
        self._opponents: dict[int, SeatedAgent] = {}  # by side
        self.is_thinking = False
        self.trouble = ""  # to tell the GM until play goes on, such as why the commander stopped
        self.lock = threading.RLock()
        self._snapshot: Snapshot | None = None
        self._commanded: int | None = None  # the side whose turn the commander is to finish

    def now(self) -> Snapshot:
        """Read afresh if something else, such as `play`, has written the file."""
        with self.lock:
            if not self.path.is_file():
                raise Refusal(404, "That game is no longer in the folder.")
            if self._snapshot is None or self._snapshot.file.has_changed():
                game = Game.load(self.path)
                assert game.file
                if self._snapshot:  # both were about a game that has since moved on
                    self._commanded, self.trouble = None, ""
                self._snapshot = Snapshot(game, game.file)
            return self._snapshot

    @contextmanager
    def changing(self, revision: str) -> Iterator[Game]:
        """Lends a copy, which becomes the game only once it is safely on disk."""
        with self.lock:
            before = self.now()
            if revision != before.revision:
                raise Conflict
            self.rest()
            yield (game := before.game.copy())
            game.warning = ""
            try:
                self._snapshot = Snapshot(game, game.save_to(before.file))
            except SaveConflict:
                raise Conflict from None
            except TooLong:
                raise VoidmindError(
                    "This game is too long to save any more of. Download its position from "
                    "Settings, and open that to carry on."
                ) from None

    def _commander(self, game: Game, side: int) -> SeatedAgent:
        name = TableSettings.of(game).agent(game)
        if side not in self._opponents or self._opponents[side].name != name:
            self.rest()
            self._opponents[side] = SeatedAgent(name, game, side, self.learner is not None)
        return self._opponents[side]

    def think_ahead(self) -> None:
        """The GM is looking at this game: learn its fight, and ponder the players' choice."""
        if self.learner:
            with self.lock:
                self.learner.follow(game := self.now().game)
                if not self.is_thinking:
                    self._commander(game, 1 - TableSettings.of(game).players).ponder(game.position)

    def rest(self) -> None:
        for opponent in list(self._opponents.values()):
            opponent.rest()

    def close(self) -> None:
        for opponent in list(self._opponents.values()):
            opponent.close()

    def command(self, revision: str) -> None:
        """Have the commander play the side to move, until the other side has a choice."""
        with self.lock:
            if (snapshot := self.now()).revision != revision:
                raise Conflict
            if snapshot.game.position.to_move is None:
                raise VoidmindError("No side is to move.")
            self._commanded = snapshot.game.position.mover
            self.resume()

    def dismiss(self) -> None:
        """Drop the turn that the commander was asked to play."""
        self._commanded = None

    def stop(self) -> None:
        """Stop the commander, until the GM next plays or asks for it."""
        with self.lock:
            self.dismiss()
            while TableSettings.of((snapshot := self.now()).game).automatic:
                with suppress(Conflict):
                    with self.changing(snapshot.revision) as game:
                        set_paused(game, True)
                    return

    def resume(self) -> None:
        """The GM has played on, so what stopped the commander is tried again."""
        with self.lock:
            self.trouble = ""
            self.wake()

    def wake(self) -> None:
        """Start the commander if it has something to do."""
        with self.lock:
            if self._due() and not self.is_thinking and not self.trouble:
                self.is_thinking = True
                threading.Thread(target=self._think, daemon=True).start()

    def _due(self) -> Snapshot | None:
        try:
            snapshot = self.now()
        except Refusal:  # the game has been removed
            return None
        game, position = snapshot.game, snapshot.game.position
        if position.to_move and position.mover != self._commanded:
            self._commanded = None
        if position.to_move and self._commanded is not None:
            return snapshot
        settings = TableSettings.of(game)
        # A move would clear the warning before the GM had read it.
        if not settings.automatic or is_paused(game) or game.warning:
            return None
        is_its_move = position.to_move and position.mover != settings.players
        return snapshot if is_its_move or steps.can_carry_on(game) else None

    def _think(self) -> None:
        try:
            with working():
                while self._play_one():
                    pass
        except Exception as error:
            logging.getLogger("voidmind.table").exception("The commander stopped.")
            self.trouble, self.is_thinking = f"The commander stopped: {error}", False

    def _play_one(self) -> bool:
        with self.lock:
            if (snapshot := self._due()) is None:
                self.is_thinking = False
                return False
            self.rest()
            game = snapshot.game
            is_choice = not steps.can_carry_on(game)
            commander = self._commander(game, game.position.mover) if is_choice else None
        actions = [commander.choose(game)] if commander else []
        with self.lock, suppress(Conflict):
            if self._due():
                with self.changing(snapshot.revision) as game:
                    steps.play(game, actions) if actions else steps.carry_on(game)
                    set_paused(game, False)
        return True
