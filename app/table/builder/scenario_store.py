"""The folder of saved scenarios. One is found by its id in the listing, never by a path.

Each is an ordinary scenario file. What only the table needs is in a side file, under `.table`.
"""

import hashlib
import itertools
import json
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from filelock import FileLock
from pydantic import Field, ValidationError

from ....rules.core import VoidmindError
from ....scenarios import Scenario, game_entry
from ....scenarios.editing.forms import form_data, read_form
from ....scenarios.files.disk import is_taken, write_atomically
from ....scenarios.files.documents import MAX_JSON_BYTES, Document, parse_document
from ....scenarios.files.json_text import check_depth
from ....scenarios.files.yaml_text import to_yaml
from ....scenarios.game import is_saved_game
from ....scenarios.library.finding import is_library_file
from ....scenarios.missions.rule_sets import is_rule_set
from ....scenarios.schema.model import FORMAT_VERSION, MAX_NAME
from ...common.settings import Body, TableSettings
from ..errors import Problem, Refusal

MAX_STEPS = 100  # of undo
MAX_WRITERS = 50  # that a scenario remembers
REMOVED = "removed"

Data = dict[str, Any]

_SUFFIXES = ".yaml", ".yml", ".json"
_TOKEN = "[0-9a-f]{8}"
_OWN_NAME = re.compile(rf"[a-z0-9-]+\.({_TOKEN})\.yaml")
_LOST_SETTINGS = "Its table settings can't be read. Choose the players' side again."


class History(Body):
    undo: list[Data] = Field([], max_length=MAX_STEPS)
    redo: list[Data] = Field([], max_length=MAX_STEPS)


class Work(Body):
    """All that the builder holds."""

    data: Data = Field(description="The form as typed, valid or not.")
    settings: TableSettings | None = None
    notes: list[str] = Field([], description="Such as what a map's import left out.")
    history: History | None = Field(None, description="Without it, the save is one step of undo.")


class Save(Work):
    revision: str = Field("", description="That the work was based on. A stale one gets 409.")
    # A page that is closing can't wait for the last save's revision, and may send a save twice.
    writer: str = Field(min_length=1, max_length=64, description="Drawn at random by each page.")
    serial: int = Field(ge=1, description="Rises with each of that writer's changes.")


class _SideFile(Work):
    """Its `data` is empty for a file that was written by hand."""

    digest: str  # of the scenario's file, when this was written
    writers: dict[str, int]  # each one's last serial, with the latest writer last


@dataclass(frozen=True)
class SavedScenario:
    id: str
    file: str  # its name in the folder
    revision: str
    name: str
    game: str  # "" if the file can't be read
    saved_at: float  # seconds since 1970
    by_hand: bool  # so the table never writes over it
    problem: Problem | None  # why it can't be played yet
    work: Work | None  # None if the file can't be read


@dataclass(frozen=True)
class Receipt:
    revision: str
    file: str


def _digest(*contents: bytes) -> str:
    return hashlib.blake2b(b"\0".join(contents), digest_size=8).hexdigest()


def _content(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(MAX_JSON_BYTES + 1)


def _printable(text: object) -> str:
    return "".join(filter(str.isprintable, str(text)))[:MAX_NAME].strip()


def _read_by_hand(content: bytes, name: str, folder: Path | None) -> Data:
    document = replace(parse_document(content, Path(name)), folder=folder, is_confined=True)
    if is_saved_game(document):
        raise VoidmindError(f"{name}: is a saved game. Move it up to the games folder.")
    return form_data(Scenario.read(document, name=_printable(Path(name).stem)))


_remembered = lru_cache(256)(_read_by_hand)


def _by_hand(content: bytes, path: Path) -> Data:
    """One that names a library or a file of house rules is read afresh, since that may change."""
    try:
        return _remembered(content, path.name, None)
    except VoidmindError:
        return _read_by_hand(content, path.name, path.parent)


@lru_cache(256)
def _as_rule_set(content: bytes, name: str) -> Data | None:
    with suppress(VoidmindError):
        if is_rule_set(data := parse_document(content, Path(name)).data):
            return data
    return None


def _rule_set_in(path: Path) -> Data | None:
    """A scenario of ours is never taken for one, however little has been typed in it."""
    with suppress(OSError):
        return None if _OWN_NAME.fullmatch(path.name) else _as_rule_set(_content(path), path.name)


def _is_scenario(path: Path) -> bool:
    return bool(_OWN_NAME.fullmatch(path.name)) or not (_rule_set_in(path) or is_library_file(path))


@lru_cache(256)
def _problem_in(typed: str) -> Problem | None:
    try:
        read_form(json.loads(typed))
    except VoidmindError as error:
        return Problem(error=str(error), place=list(getattr(error, "place", ())))
    return None


def _as_file(data: Data, notes: list[str]) -> str:
    """Unfinished work is written too, so that no command plays an older fight in its place."""
    try:
        scenario = read_form(data)
    except VoidmindError:
        return to_yaml(data)
    lines = ["".join(each if each.isprintable() else " " for each in note) for note in notes]
    return scenario.as_file(Path("scenario.yaml"), lines)


def _checked(asked: Save) -> Data:
    check_depth(asked.data)
    game_entry(_printable(asked.data.get("game")))
    try:
        json.dumps(asked.model_dump(), ensure_ascii=False, allow_nan=False).encode()
    except ValueError:
        raise VoidmindError("That holds a character or a number that can't be saved.") from None
    return {"version": FORMAT_VERSION} | asked.data


class ScenarioStore:
    def __init__(self, folder: Path) -> None:
        self.folder, self._sides = folder, folder / ".table"

    @contextmanager
    def _locked(self) -> Iterator[None]:
        """Against other threads, and other servers on this folder."""
        try:
            self._sides.mkdir(parents=True, exist_ok=True)
            with FileLock(self._sides / "lock"):
                yield
        except OSError as error:
            raise VoidmindError(f"{self.folder}: can't be used: {error.strerror}.") from None

    def _files(self) -> dict[str, Path]:
        """A file of ours is named after its scenario, so its id is the part that never changes."""
        found: dict[str, Path] = {}
        for path in sorted(self.folder.glob("[!.]*")):
            if path.suffix.lower() in _SUFFIXES and path.name.isprintable() and path.is_file():
                own = _OWN_NAME.fullmatch(path.name)
                found[own[1] if own and own[1] not in found else path.name] = path
        return found

    def _path(self, id: str) -> Path:
        if (path := self._files().get(id)) is None:
            raise Refusal(404, "There is no such scenario in the folder.")
        return path

    def _side(self, id: str) -> tuple[bytes, _SideFile | None]:
        content = b""
        try:
            content = (self._sides / id).read_bytes()
            return content, _SideFile.model_validate_json(content)
        except (FileNotFoundError, ValidationError):
            return content, None

    def _read(self, id: str, path: Path) -> SavedScenario:
        revision, changed, work, by_hand = "", 0.0, None, True
        try:
            changed, content = path.stat().st_mtime, _content(path)
            beside, side = self._side(id)
            revision = _digest(content, beside)
            if side and side.data and side.digest == _digest(content):
                data, by_hand = side.data, False
            else:
                data = _by_hand(content, path)
            problem = _problem_in(json.dumps(data))
            if beside and not side:
                problem = Problem(error=_LOST_SETTINGS, place=[])
            kept = side.model_dump(include=set(Work.model_fields)) if side else {}
            work = Work.model_validate(kept | {"data": data})
        except OSError as error:
            problem = Problem(error=f"{path.name}: can't be read: {error.strerror}.", place=[])
        except VoidmindError as error:
            problem = Problem(error=str(error), place=[])
        name = _printable(work.data.get("name") or "") if work else path.name
        game = _printable(work.data.get("game")) if work else ""
        return SavedScenario(id, path.name, revision, name, game, changed, by_hand, problem, work)

    def listing(self) -> list[SavedScenario]:
        """Without the lock, so that a folder which can't be written is still listed."""
        files = self._files().items()
        return [self._read(id, path) for id, path in files if _is_scenario(path)]

    def rule_sets(self) -> list[Document]:
        """The files of house rules that lie beside the scenarios."""
        return [
            Document(data, path.name, folder=self.folder, is_confined=True)
            for path in self._files().values()
            if (data := _rule_set_in(path))
        ]

    def scenario(self, id: str) -> SavedScenario:
        with self._locked():
            return self._read(id, self._path(id))

    def save(self, id: str, asked: Save) -> Receipt:
        """A new id makes a new scenario, as does that of one which has since been removed."""
        data = _checked(asked)
        with self._locked():
            path = self._files().get(id) if re.fullmatch(_TOKEN, id) else self._path(id)
            side = self._side(id)[1]
            writers = dict(side.writers) if side else {}
            if writers.pop(asked.writer, 0) >= asked.serial:
                # Its revision stays stale, in case another writer has followed it.
                return Receipt(asked.revision, path.name if path else "")
            old = self._replaced(id, path, asked, side) if path else None
            by_hand = path if old and old.by_hand else None
            content = _content(by_hand) if by_hand else _as_file(data, asked.notes).encode()
            side = _SideFile(
                data={} if by_hand else data,
                settings=asked.settings,
                notes=asked.notes,
                history=asked.history or _one_step_on(old.work if old else None, data),
                digest=_digest(content),
                writers=dict([*writers.items(), (asked.writer, asked.serial)][-MAX_WRITERS:]),
            )
            path = by_hand or _write(path, self._name(id, data), content)
            # Last, since it says that the save has been made.
            write_atomically(self._sides / id, beside := side.model_dump_json().encode())
            return Receipt(_digest(content, beside), path.name)

    def _replaced(self, id: str, path: Path, asked: Save, side: _SideFile | None) -> SavedScenario:
        """What a save would replace, unless that would lose something."""
        old = self._read(id, path)
        last = list(side.writers)[-1:] if side and side.digest == _digest(_content(path)) else []
        if asked.revision != old.revision and last != [asked.writer]:
            raise Refusal(409, "This scenario has been changed somewhere else.")
        if old.by_hand and not (old.work and old.work.data == asked.data):
            raise Refusal(409, f"{path.name} was written by hand, so it is left as it is.")
        return old

    def _name(self, id: str, data: Data) -> Path:
        words = re.findall(r"[a-z0-9]+", _printable(data.get("name") or "").lower())
        return self.folder / f"{'-'.join(words or ['scenario'])}.{id}.yaml"

    def remove(self, id: str) -> None:
        """Its side file stays, so that a file which is put back has its settings."""
        with self._locked():
            path, removed = self._path(id), self.folder / REMOVED
            removed.mkdir(exist_ok=True)
            others = (removed / f"{n}-{path.name}" for n in itertools.count(2))
            places = itertools.chain([removed / path.name], others)
            path.rename(next(each for each in places if not is_taken(each)))


def _write(path: Path | None, wanted: Path, content: bytes) -> Path:
    """The file follows its scenario's name."""
    write_atomically(path := path or wanted, content)
    return path if is_taken(wanted) else path.rename(wanted)


def _one_step_on(before: Work | None, data: Data) -> History | None:
    if not before or before.data == data:
        return before.history if before else None
    undo = before.history.undo if before.history else []
    return History(undo=[*undo, before.data][-MAX_STEPS:], redo=[])
