"""Writing one game's section of a library: names that don't clash, and notes on what changed."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any

from ...rules.core import VoidmindError
from ...rules.text.wording import in_words
from ..files.spelling import loose_key
from ..schema.model import MAX_NAME, MAX_STORY

MAX_ENTRIES = 500  # from one file: in each list, or in all from a spreadsheet
NO_RULE = "no equivalent here"

Data = dict[str, Any]


def printable(text: str) -> str:
    return "".join(filter(str.isprintable, " ".join(text.split())))


def tidy(name: str) -> str:
    """As a scenario may have it."""
    return printable(name)[:MAX_NAME].strip()


def _names(name: str, hint: str) -> Iterator[str]:
    yield name[:MAX_NAME].strip()
    if hint and loose_key(hint) != loose_key(name) and len(name) + len(hint) + 3 <= MAX_NAME:
        yield f"{name} ({hint})"
    yield from (f"{name[: MAX_NAME - 5].strip()} {number}" for number in count(2))


@dataclass
class SectionWriter:
    origin: str  # the file's name, for messages
    taken: dict[tuple[str, str], Data]  # by list and name; the files of a batch share it
    section: dict[str, list[Data]] = field(default_factory=dict)
    _written: set[tuple[str, str]] = field(default_factory=set)
    # By subject: each remark, with the names that it is about if it lists any.
    _remarks: dict[str, dict[str, dict[str, None]]] = field(
        default_factory=lambda: defaultdict(dict)
    )

    def define(
        self,
        key: str,
        data: Data,
        hint: str = "",
        is_stock: Callable[[str], bool] = lambda name: False,
        may_differ: Collection[str] = (),
    ) -> Data:
        """Add to a list, unless it has the same already. Gives what the list has.

        Where something else has the name, the hint or a number is added to it.
        """

        def compared(entry: Data) -> Data:
            return {k: value for k, value in entry.items() if k != "name" and k not in may_differ}

        # Another file may have given just this thing another hint.
        likeness = f"{key} like {loose_key(data['name'])}", repr(compared(data))
        if likeness in self.taken:
            return self._write(key, self.taken[likeness])
        for name in _names(data["name"], hint):
            if not is_stock(name):
                found = self.taken.setdefault((key, loose_key(name)), data | {"name": name})
                if compared(found) == compared(data):
                    return self._write(key, self.taken.setdefault(likeness, found))
        raise AssertionError("The names never run out.")

    def spare_name(self, key: str, name: str) -> str:
        """One that nothing in this list has had, and now nothing else will."""
        name = next(each for each in _names(name, "") if (key, loose_key(each)) not in self.taken)
        self.taken[key, loose_key(name)] = {}
        return name

    def add(self, key: str, piece: Data) -> None:
        """A piece, which is its own thing even if another is just like it."""
        self._write(key, piece | {"name": self.spare_name(key, piece["name"])})

    def _write(self, key: str, entry: Data) -> Data:
        if (key, entry["name"]) not in self._written:
            self._written.add((key, entry["name"]))
            self.section.setdefault(key, []).append(entry)
            if len(self.section[key]) > MAX_ENTRIES:
                raise VoidmindError(f"{self.origin}: has over {MAX_ENTRIES} {key}.")
        return entry

    def note(self, subject: str, remark: str) -> None:
        self._remarks[subject].setdefault(remark, {})

    def list_names(self, subject: str, remark: str, names: Iterable[str]) -> None:
        """A remark with {} where the names go. More can be added to it later."""
        for name in filter(None, names):
            self._remarks[subject].setdefault(remark, {})[name] = None

    def leave_out(self, subject: str, names: Iterable[str], why: str = NO_RULE) -> None:
        self.list_names(subject, f"left out {{}} ({why})", names)

    def notes(self) -> list[str]:
        """One for each subject, or for each of its remarks if they are too long together."""

        def worded(remark: str, names: Collection[str]) -> str:
            return remark.replace("{}", in_words(f"'{n}'" for n in names), 1) if names else remark

        notes = []
        for subject, remarks in self._remarks.items():
            parts = [worded(*each) for each in remarks.items()]
            whole = f"{subject}: {'; '.join(parts)}."
            notes += [whole] if len(whole) <= MAX_STORY else [f"{subject}: {p}." for p in parts]
        return notes


@dataclass(frozen=True)
class Remarks:
    """The notes on one ship, unit or weapon."""

    writer: SectionWriter
    subject: str

    def note(self, remark: str) -> None:
        self.writer.note(self.subject, remark)

    def leave_out(self, name: str, why: str = NO_RULE) -> None:
        if why == NO_RULE and loose_key(name) == loose_key(self.subject):
            self.note(f"left out the rule that is named after it ({why})")
        else:
            self.writer.leave_out(self.subject, [name], why)

    def list_name(self, remark: str, name: str) -> None:
        self.writer.list_names(self.subject, remark, [name])

    def unheard(self) -> "Remarks":
        """For trying something out. What is defined meanwhile is kept, but no remark is."""
        return Remarks(replace(self.writer, _remarks=defaultdict(dict)), self.subject)

    def within(self, what: str, value: float, low: int, high: int) -> int:
        kept = round(min(high, max(low, value)))
        if not low <= value <= high:
            self.note(f"{what} is {kept}, the limit here, not {value:g}")
        return kept
