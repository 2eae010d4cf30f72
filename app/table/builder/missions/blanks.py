"""The parts of a sentence. Each choice carries the changes that it makes, so the page needs to know
nothing of what it means."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from .....scenarios.files.documents import Place
from .....scenarios.files.spelling import matching
from .....scenarios.schema.quantities import shown

Changes = list[tuple[Place, Any]]  # None takes a key or an item out
Values = Mapping[str, Any]  # by key, such as "points" or "when.who"
Texts = Mapping[Any, str]  # each value that is offered, with its words


@dataclass(frozen=True)
class Option:
    text: str
    changes: Changes


@dataclass(frozen=True)
class Blank:
    """A menu that has no `value` adds something. A clause holds `parts`, and its one option takes
    it out."""

    kind: Literal["menu", "number", "signed", "text", "clause"]
    label: str
    place: Place = ()
    value: str | None = None  # as typed, or the text of the chosen option
    options: list[Option] = field(default_factory=list)
    parts: list["str | Blank"] = field(default_factory=list)
    usual: str = ""  # what it stands for when it is empty, if it may be


Parts = list[str | Blank]


def blanks_in(parts: Parts) -> Iterator[Blank]:
    for part in parts:
        if isinstance(part, Blank):
            yield from blanks_in(part.parts)
            yield part


def as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def _steps(key: str) -> Place:
    return tuple(int(each) if each.isdecimal() else each for each in key.split("."))


def _flat(parts: Iterable[str | Blank | Parts]) -> Parts:
    return [part for each in parts for part in as_list(each) if part]


class SentenceWriter:
    """For one entry of a list, which may be half-typed."""

    def __init__(self, place: Place, entry: Any) -> None:
        self.place, self._entry = place, entry
        self._more: list[Option] = []

    def get(self, key: str) -> Any:
        value = self._entry
        for step in _steps(key):
            items: Any = dict(enumerate(value)) if isinstance(value, list) else value
            value = items.get(step) if isinstance(items, dict) else None
        return value

    def has(self, key: str) -> bool:
        return self.get(key) is not None

    def place_of(self, key: str) -> Place:
        return *self.place, *_steps(key)

    def changes(self, values: Values) -> Changes:
        wanted = ((key, value) for key, value in values.items() if value != self.get(key))
        return [(self.place_of(key), value) for key, value in wanted]

    def number(self, label: str, key: str, usual: str = "") -> Blank:
        return Blank("number", label, self.place_of(key), self._typed(key), usual=usual)

    def signed(self, label: str, key: str) -> Blank:
        typed = f"{value:+d}" if type(value := self.get(key)) is int else self._typed(key)
        return Blank("signed", label, self.place_of(key), typed)

    def text(self, label: str, key: str, usual: str = "") -> Blank:
        return Blank("text", label, self.place_of(key), self._typed(key), usual=usual)

    def _typed(self, key: str) -> str:
        value = self.get(key)
        return "" if value is None else f"{value:g}" if isinstance(value, float) else str(value)

    def fork(self, label: str, key: str, chosen: str, options: Mapping[str, Changes]) -> Blank:
        """`chosen` is listed even if it isn't offered, so that a mistake can be seen."""
        listed = {**options, chosen: []}
        return Blank(
            "menu", label, self.place_of(key), chosen, [*map(Option, listed, listed.values())]
        )

    def menu(
        self, label: str, key: str, texts: Texts, also: Callable[[Any], Values] = lambda _: {}
    ) -> Blank:
        """`also` gives what else must change with a value."""
        options = {text: self.changes({key: each, **also(each)}) for each, text in texts.items()}
        return self.fork(label, key, _text_of(self.get(key), texts), options)

    def several(
        self,
        label: str,
        key: str,
        texts: Texts,
        joiner: str = "and",
        more: Texts | None = None,
        also: Callable[[Any], Values] = lambda _: {},
    ) -> Parts:
        """A menu for each name in a list, and one to add another. Once there are two they come from
        `more`, if that is given. The value None stands for leaving the list out."""
        place, given = self.place_of(key), as_list(self.get(key))
        chosen = [_text_of(each, texts) for each in given]
        further = texts if more is None else more
        unused = {each: text for each, text in further.items() if each and text not in chosen}
        if len(given) < 2:
            whole = {
                text: self.changes({key: each and [each], **also(each)})
                for each, text in texts.items()
            }
            alone = chosen[0] if given else _text_of(self.get(key), texts)
            parts: Parts = [self.fork(label, key, alone, whole)]
        else:
            parts = []
            for number, own in enumerate(chosen):
                here = (*place, number)
                others = [Option(text, [(here, each)]) for each, text in unused.items()]
                options = [Option(own, []), *others, Option("(take out)", [(here, None)])]
                parts += [joiner] * bool(number)
                parts.append(Blank("menu", f"{label} {number + 1}", here, own, options))
        adding = [Option(text, [(place, [*given, each])]) for each, text in unused.items()]
        return parts + [Blank("menu", f"Add to {label}", options=adding)] * bool(given and adding)

    def clause(
        self,
        label: str,
        start: Values,
        *parts: str | Blank | Parts,
        fits: object = True,
        along: Iterable[str] = (),
        also: Changes | None = None,
    ) -> Parts:
        """Shown if the first key of `start` is given, and otherwise offered if it `fits`. The keys
        in `along` go when it does."""
        key, *_ = start
        if self.has(key):
            gone = Option(f"Take out {label}", self.changes(dict.fromkeys([*start, *along])))
            return [Blank("clause", label, self.place_of(key), None, [gone], _flat(parts))]
        if fits:
            self._more.append(Option(label, [*self.changes(start), *(also or [])]))
        return []

    def finish(self, *given: str | Blank | Parts) -> Parts:
        """With any keys that it has no words for, so that nothing in a file is out of sight."""
        parts = _flat(given)
        seen = [each.place for each in blanks_in(parts)]
        for place, value in _keys_in(self._entry, self.place):
            if not any(each[: len(place)] == place for each in seen):
                key, gone = str(place[-1]), Option(f"Take out {place[-1]}", [(place, None)])
                parts.append(Blank("clause", key, place, None, [gone], [f"{key}: {shown(value)}"]))
        more = Blank("menu", "Add a detail", options=self._more, usual="detail")
        return parts + [more] * bool(self._more)


def _keys_in(value: Any, place: Place) -> Iterator[tuple[Place, Any]]:
    if isinstance(value, dict):
        for key, each in value.items():
            yield from _keys_in(each, (*place, key))
    elif value is not None:
        yield place, value


def _text_of(value: Any, texts: Texts) -> str:
    """The words for a value, however it is spelt."""
    if not isinstance(value, str):
        own = (text for each, text in texts.items() if each == value)
        return next(own, "…" if value in (None, []) else shown(value))
    words = list(texts.values())
    found = matching(value, [str(each or "") for each in texts]) or matching(value, words)
    return words[found[0]] if found else value or "…"
