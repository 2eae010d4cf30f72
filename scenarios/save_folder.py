"""A folder of saved games. A game is found by its id in the listing, never by a path."""

import re
import secrets
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import platformdirs

from ..rules.core import VoidmindError
from .files.disk import is_taken
from .files.documents import parse_document
from .files.locking import locked
from .files.store import SaveFile
from .game import Game, is_saved_game, read_saved, saved_scenarios
from .plugins.register import all_games
from .schema.model import MAX_NAME

REMOVED = "removed"  # the folder, within this one, that deleted games go to


@dataclass(frozen=True)
class Saved:
    id: str
    name: str
    game: str = ""  # empty if it can't be told
    steps: int = 0
    saved_at: float = 0.0  # seconds since 1970
    problem: str = ""  # why it can't be opened
    part: str = ""  # what it plays out, such as "the beachhead aboard Tithe"
    parent: str = ""  # the id of the file that it does so for


def default_folder() -> Path:
    return platformdirs.user_data_path("voidmind") / "games"


class SaveFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._described: dict[SaveFile, Saved | None] = {}

    def files(self) -> dict[str, Path]:
        found = self.path.glob("*.json")
        return {path.stem: path for path in found if path.stem.isprintable() and path.is_file()}

    def listing(self) -> Iterator[Saved]:
        """Every saved game, with those that can't be opened."""
        known, self._described = self._described, {}
        for name, path in self.files().items():
            try:
                file, content = SaveFile.read(path)
                saved = known[file] if file in known else _describe(path, content)
                self._described[file] = saved
            except VoidmindError as error:
                saved = Saved(name, path.name, problem=str(error).replace(str(path), path.name))
            with suppress(OSError):  # it has just been removed
                yield from [replace(saved, saved_at=path.stat().st_mtime)] if saved else ()

    def unused_path(self, game: Game) -> Path:
        words = re.findall(r"[a-z0-9]+", game.opening.name.lower())[:5] or [game.opening.game]
        return _unused(self.path, "-".join(words))

    def add(self, game: Game) -> SaveFile:
        """Save a game under a name of its own."""
        with suppress(OSError):  # saving reports it
            self.path.mkdir(parents=True, exist_ok=True)
        return game.save_to(SaveFile(self.unused_path(game)))

    def remove(self, path: Path) -> None:
        try:
            (self.path / REMOVED).mkdir(exist_ok=True)
            with locked(path):
                path.rename(_unused(self.path / REMOVED, path.stem))
        except OSError as error:
            raise VoidmindError(f"That game can't be removed: {error.strerror}.") from None


def _unused(folder: Path, stem: str) -> Path:
    while is_taken(path := folder / f"{stem[:MAX_NAME]}-{secrets.token_hex(3)}.json"):
        pass
    return path


def _describe(path: Path, content: bytes) -> Saved | None:
    """None for another kind of file, such as a scenario. The history isn't replayed."""
    if not content.strip():
        return Saved(path.stem, path.name, problem=f"{path.name}: is empty.")
    data: Any = {}
    try:
        document = parse_document(content, Path(path.name))
        if (data := document.data) and not is_saved_game(document):
            return None
        saved = read_saved(document)
        _, now = saved_scenarios(document)
    except VoidmindError as error:
        return _damaged(path, data if isinstance(data, dict) else {}, str(error))
    found = Saved(path.stem, _printable(now.name) or now.entry.title, now.game, len(saved.history))
    return (
        replace(found, part=saved.link.what, parent=Path(saved.link.file).stem)
        if saved.link
        else found
    )


def _damaged(path: Path, data: dict[str, Any], problem: str) -> Saved:
    """With as much as can still be made out."""
    position, history = data.get("position"), data.get("history")
    name, game = map((position if isinstance(position, dict) else {}).get, ("name", "game"))
    return Saved(
        path.stem,
        (_printable(name)[:MAX_NAME] if isinstance(name, str) else "") or path.name,
        next((entry.name for entry in all_games() if entry.name == game), ""),
        len(history) if isinstance(history, list) else 0,
        problem=_printable(problem),
    )


def _printable(text: str) -> str:
    return "".join(filter(str.isprintable, text))
