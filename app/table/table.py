"""One game on the table: its file, the changes made to it, and the commander that plays in it."""

import hashlib
import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ...agents import ask, make_agent
from ...rules.core import VoidmindError
from ...rules.core.streams import seed_for
from ...scenarios import Game
from ...scenarios.disk import write_atomically
from ...scenarios.documents import MAX_JSON_BYTES
from ...scenarios.game import MAX_HISTORY
from . import steps
from .errors import Conflict, Refusal
from .settings import Settings
from .workload import working


@dataclass(frozen=True)
class Snapshot:
    """A game that is never changed again, so any thread may read it."""

    game: Game
    revision: str  # a digest of its file
    memo: dict[str, Any] = field(default_factory=dict)


def _digest(content: bytes) -> str:
    return hashlib.blake2b(content, digest_size=8).hexdigest()


def _readable_file(game: Game) -> bytes:
    if len(content := game.as_file()) > MAX_JSON_BYTES or len(game.history) > MAX_HISTORY:
        raise VoidmindError(
            "This game is too long to save any more of. Download its position from Settings, and "
            "open that to carry on."
        )
    return content


class Table:
    def __init__(self, path: Path) -> None:
        self.path, self.name = path, path.stem
        self.is_thinking = False
        self.trouble = ""  # to tell the GM until play goes on, such as why the commander stopped
        self._lock = threading.RLock()
        self._snapshot: Snapshot | None = None
        self._written: object = None
        self._commanded: int | None = None  # the side whose turn the commander is to finish
        self._paused = False

    def _on_disk(self) -> object:
        try:
            found = self.path.stat()
        except OSError:
            raise Refusal(404, "That game is no longer in the folder.") from None
        return found.st_ino, found.st_mtime_ns, found.st_size

    def now(self) -> Snapshot:
        """Read afresh if something else, such as `play`, has written the file."""
        with self._lock:
            if (written := self._on_disk()) != self._written or self._snapshot is None:
                self._snapshot = Snapshot(Game.load(self.path), _digest(self.path.read_bytes()))
                self._written = written
            return self._snapshot

    @contextmanager
    def changing(self, revision: str) -> Iterator[Game]:
        """Lends a copy, which becomes the game only once it is safely on disk."""
        with self._lock:
            before = self.now()
            if revision != before.revision:
                raise Conflict
            yield (game := before.game.copy())
            if game.warning:  # its history no longer replays, so the original is kept as well
                kept = self.path.with_suffix(f".{before.revision}.old")
                write_atomically(kept, self.path.read_bytes())
                game.warning = ""
            write_atomically(self.path, content := _readable_file(game))
            self._snapshot, self._written = Snapshot(game, _digest(content)), self._on_disk()

    def command(self) -> None:
        """Have the commander play the side to move, until the other side has a choice."""
        with self._lock:
            position = self.now().game.position
            if position.to_move is None:
                raise VoidmindError("No side is to move.")
            self._commanded = position.mover
            self.resume()

    def pause(self) -> None:
        """Stop the commander, until the GM next plays or asks for it."""
        with self._lock:
            self._commanded, self._paused = None, True

    def resume(self) -> None:
        with self._lock:
            self._paused, self.trouble = False, ""
            if self._due() and not self.is_thinking:
                self.is_thinking = True
                threading.Thread(target=self._think, daemon=True).start()

    def _due(self) -> Snapshot | None:
        if self._paused:  # perhaps because the game has been removed
            return None
        snapshot = self.now()
        position, settings = snapshot.game.position, Settings.of(snapshot.game)
        if position.to_move is None:
            return None
        if position.mover != self._commanded:
            self._commanded = None
        is_automatic = settings.automatic and position.mover != settings.players
        return snapshot if is_automatic or self._commanded is not None else None

    def _think(self) -> None:
        try:
            with working():
                while self._play_one():
                    pass
        except Exception as error:
            logging.getLogger("voidmind.table").exception("The commander stopped.")
            self.trouble, self.is_thinking = f"The commander stopped: {error}", False

    def _play_one(self) -> bool:
        with self._lock:
            if (snapshot := self._due()) is None:
                self.is_thinking = False
                return False
        game, position = snapshot.game, snapshot.game.position
        seed = seed_for(game.seed, "agent", position.mover, len(game.history))  # as `play` has it
        action = ask(make_agent(Settings.of(game).agent(game), position.rules, seed), position)
        with self._lock, suppress(Conflict):
            if not self._paused:
                with self.changing(snapshot.revision) as game:
                    steps.play(game, [action])
        return True
