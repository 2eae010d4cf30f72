"""The games that are open on this server, out of its folder."""

import tempfile
import threading
from pathlib import Path

from ....rules.core import VoidmindError
from ....scenarios import Game
from ....scenarios.save_folder import SaveFolder
from ...common.learner import FightLearner
from ..errors import Refusal
from .open_game import OpenGame

MAX_OPEN = 16  # games kept in memory


class OpenGames:
    def __init__(self, folder: Path, learns: bool) -> None:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=folder).close()
        except OSError as error:
            raise VoidmindError(
                f"{folder}: can't hold games: {error.strerror}. Give another --folder."
            ) from None
        self.folder, self.saves, self._lock = folder, SaveFolder(folder), threading.Lock()
        self._open: dict[str, OpenGame] = {}
        self.learner = FightLearner() if learns else None

    def close(self) -> None:
        if self.learner:
            self.learner.close()
        for table in list(self._open.values()):
            table.close()

    def _path(self, name: str) -> Path:
        if (path := self.saves.files().get(name)) is None:
            raise Refusal(404, "There is no such game in the folder.")
        return path

    def table(self, name: str) -> OpenGame:
        with self._lock:
            table = self._open.pop(name, None) or OpenGame(self._path(name), self.learner)
            idle = [key for key, each in self._open.items() if not each.is_thinking]
            for key in idle[:-MAX_OPEN]:
                del self._open[key]
            return self._open.setdefault(name, table)

    def add(self, game: Game) -> OpenGame:
        return self.table(self.saves.add(game).path.stem)

    def remove(self, name: str) -> None:
        with self.table(name).lock:  # or a move that is being saved would bring the file back
            self.saves.remove(self._path(name))
