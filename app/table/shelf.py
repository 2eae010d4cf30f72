"""The folder of saved games. A game is found by its name in the listing, never by a path."""

import re
import secrets
import tempfile
import threading
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from ...rules.core import VoidmindError
from ...scenarios import Game, game_entry
from ...scenarios.disk import write_atomically
from ...scenarios.documents import read_document
from ...scenarios.game import read_saved
from .errors import Refusal
from .table import Table

MOST_OPEN = 16  # games kept in memory
REMOVED = "removed"  # the folder, within this one, that deleted games go to


@dataclass(frozen=True)
class Saved:
    id: str
    name: str
    game: str
    steps: int
    saved_at: float  # seconds since 1970


class Shelf:
    def __init__(self, folder: Path) -> None:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=folder).close()
        except OSError as error:
            raise VoidmindError(
                f"{folder}: can't hold games: {error.strerror}. Give another --folder."
            ) from None
        self.folder, self._lock = folder, threading.Lock()
        self._open: dict[str, Table] = {}

    def _files(self) -> dict[str, Path]:
        found = self.folder.glob("*.json")
        return {path.stem: path for path in found if path.stem.isprintable() and path.is_file()}

    def listing(self) -> Iterator[Saved]:
        for name, path in self._files().items():
            with suppress(VoidmindError, OSError):  # such as a scenario that is kept beside them
                saved = read_saved(read_document(path))
                title, game = (str(saved.position.get(key, "")) for key in ("name", "game"))
                title = "".join(filter(str.isprintable, title)) or game_entry(game).title
                steps, changed = len(saved.history), path.stat().st_mtime
                yield Saved(name, title, game_entry(game).name, steps, changed)

    def table(self, name: str) -> Table:
        with self._lock:
            if (table := self._open.pop(name, None)) is None:
                if (path := self._files().get(name)) is None:
                    raise Refusal(404, "There is no such game in the folder.")
                table = Table(path)
            idle = [key for key, each in self._open.items() if not each.is_thinking]
            for key in idle[:-MOST_OPEN]:
                del self._open[key]
            return self._open.setdefault(name, table)

    def add(self, game: Game) -> Table:
        words = re.findall(r"[a-z0-9]+", game.opening.name.lower())[:5] or [game.opening.game]
        name = "-".join([*words, secrets.token_hex(3)])
        write_atomically(self.folder / f"{name}.json", game.as_file())
        return self.table(name)

    def remove(self, name: str) -> None:
        table = self.table(name)
        table.pause()
        try:
            (self.folder / REMOVED).mkdir(exist_ok=True)
            table.path.rename(self.folder / REMOVED / f"{name}-{secrets.token_hex(2)}.json")
        except OSError as error:
            raise VoidmindError(f"That game can't be removed: {error.strerror}.") from None
