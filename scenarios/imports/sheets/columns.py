"""What each column of a table holds, and which game and list the table is of."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from ....rules.text.wording import in_words
from ...files.spelling import loose_key
from ...plugins.register import GameEntry
from ...schema.keys import Key
from ...schema.quantities import Measure
from .cells import SheetError
from .headings import EXACT, SYNONYM, Heading, fit, heading_of
from .layouts import KeyPath, SheetLayout, layouts_of
from .tables import SheetTable

NAME, LIKE, COUNT, HOLDER = ("name",), ("like",), ("count",), ("element",)
_KNOWN = 2  # what a column scores for being known at all, beside its fit
_CLEAR_LEAD = 5  # over a game that knows a column which the leader doesn't


class Column(NamedTuple):
    path: KeyPath
    fit: int
    item: str = ""  # in a list: what the columns of one item share
    detail: KeyPath = ()  # a key of that item
    mount: str = ""  # of its items, where the heading is such as "Prow weapons"
    unit: str = ""


def _best(words: str, paths: Iterable[KeyPath]) -> tuple[KeyPath, int] | None:
    def rating(path: KeyPath) -> int:
        if len(path) == 1:
            return fit(words, path[0])
        group = loose_key(path[0])
        if path[1] == "name":
            return EXACT * (words in (group, f"{group}name"))
        return min(fit(words.removeprefix(group), path[1]), SYNONYM + words.startswith(group))

    best = max(paths, key=lambda path: (rating(path), -len(path)), default=None)
    return (best, rating(best)) if best and rating(best) else None


def _details(layout: SheetLayout, key: str) -> Mapping[KeyPath, Key]:
    item = layout.item_of(key)
    return layout.paths_of(item) if item and key not in layout.holders else {}


def _own_column(layout: SheetLayout, words: str) -> Column | None:
    if fit(words, layout.what) or words in (loose_key(layout.key), f"{loose_key(layout.what)}name"):
        return Column(NAME, EXACT)
    extra = [COUNT] * layout.is_main + [HOLDER] * (len(layout.holders) > 1)
    if found := _best(words, extra):
        return Column(*found) if words != "size" or layout.group else Column(LIKE, SYNONYM)
    if layout.is_main and layout.reference != "type" and fit(words, "type") and words != "class":
        is_kind = words.endswith("type") or words == "kind"
        if is_kind:  # a class's type is often a stock class
            return Column(LIKE, EXACT if ("type",) in layout.paths else SYNONYM)
    found = _best(words, layout.paths)
    return Column(*found) if found else None


def _item_column(layout: SheetLayout, heading: Heading) -> Column | None:
    """Such as "Weapon 2", "Weapon 2 Mount", "Weapon range" or "Dorsal"."""
    for (key, *_), known in ((p, k) for p, (k, _) in layout.paths.items() if len(p) == 1):
        if not known.is_list:
            continue
        details, words = _details(layout, key), heading.words
        mounts = details[("mount",)].schema.get("enum", ()) if ("mount",) in details else ()
        for mount in (each for each in mounts if words.startswith(each)):
            if words == mount or fit(words.removeprefix(mount), key):
                return Column((key,), SYNONYM, f"{mount}{heading.number}", mount=mount)
        splits = [(words, heading.detail)] + [(words[:n], words[n:]) for n in (3, 6, 7)]
        for first, rest in splits:
            if not fit(first, key):
                continue
            if rest in ("", "name"):
                return Column((key,), SYNONYM, heading.number or "1")
            if found := _best(rest, details):
                return Column((key,), SYNONYM, heading.number or "1", found[0])
    return None


@lru_cache(20_000)
def column_of(layout: SheetLayout, text: str) -> Column | None:
    heading = heading_of(text)
    column = _own_column(layout, heading.whole)
    if column and column.path in layout.paths and layout.is_list(column.path):
        column = column._replace(item="" if heading.whole.endswith("s") else "1")
    column = column or _item_column(layout, heading)
    if not column and heading.detail and not heading.number:  # under a heading such as "Stats"
        column = _own_column(layout, heading.detail)
    return column and column._replace(unit=heading.unit)


def is_heading(games: Sequence[GameEntry], text: str) -> bool:
    layouts = (layout for game in games for layout in layouts_of(game))
    return len(text) < 60 and (
        any(fit(heading_of(text).whole, key) for key in ("mount", "arcs"))
        or any(column_of(each, text) for each in layouts)
    )


@dataclass
class Reading:
    """A table, taken as one layout's."""

    table: SheetTable
    layout: SheetLayout
    columns: dict[int, Column] = field(default_factory=dict)

    def __post_init__(self) -> None:
        headings, layout = self.table.headings, self.layout
        lists = [path for path in layout.paths if len(path) == 1 and _details(layout, path[0])]
        listed = _best(heading_of(self.table.title or self.table.sheet).whole, lists)
        open_item: Column | None = None
        for place in sorted(headings):
            text, before = headings[place].text, headings.get(place - 1)
            column = column_of(layout, text)
            if listed and self.columns and loose_key(text) == "name":  # on a sheet of weapons
                column = Column(listed[0], SYNONYM, "1")
            if detail := self._detail(open_item, text, column):
                column = detail
            elif column:
                if column.item and column in self.columns.values():  # "Weapon" again
                    column = column._replace(item=f"at {place}")
                is_copy = before and before.text == text and headings[place].is_copy
                open_item = column if column.item or (is_copy and open_item) else None
            if column:
                self.columns[place] = column
        self._settle_names()
        if any(each.mount for each in self.columns.values()):  # so "Prow" is one mount of several
            for place in self._places(("prow",)):
                self.columns[place] = _item_column(layout, heading_of("prow")) or Column(
                    ("prow",), 0
                )

    def _detail(self, item: Column | None, text: str, own: Column | None) -> Column | None:
        """A column such as "Range" belongs to the weapon that it follows."""
        heading = heading_of(text)
        if not item or (own and own.item and not own.mount):
            return None
        words = heading.words if heading.number and not heading.detail else heading.whole
        details = [each for each in _details(self.layout, item.path[0]) if each not in (NAME, LIKE)]
        if not (found := _best(words, details)):
            return None
        column = item._replace(fit=SYNONYM, detail=found[0], unit=heading.unit)
        return None if column in self.columns.values() else column

    def _places(self, path: KeyPath) -> list[int]:
        return [place for place, each in self.columns.items() if each.path == path]

    def _settle_names(self) -> None:
        layout, headings = self.layout, self.table.headings
        reference = (layout.reference,)
        plain = [n for n in self._places(NAME) if loose_key(headings[n].text) == "name"]
        others = [n for n in self._places(NAME) if n not in plain]
        if plain and layout.is_main and (others or len(layout.holders) > 1):
            # Beside "Unit", or in a fleet, it is a model's name or a type's.
            for place in self._places(reference) if len(layout.holders) > 1 else ():
                self.columns[place] = Column(LIKE, SYNONYM)
            if not self._places(reference):
                target = plain if layout.group else others
                self.columns |= dict.fromkeys(target, Column(reference, EXACT))
        first = min(min(row) for row in self.table.rows)
        if not (self._places(NAME) or self._places(reference)) and first < min(headings):
            self.columns[first] = Column(reference if len(layout.holders) > 1 else NAME, 0)
        if layout.is_main and not (self._places(NAME) or self._places(reference)):
            for place in self._places(LIKE)[:1]:
                self.columns[place] = Column(reference, SYNONYM)

    @property
    def score(self) -> int:
        return sum(_KNOWN + c.fit + self._has_unit(n, c) for n, c in self.columns.items())

    def _has_unit(self, place: int, column: Column) -> bool:
        """Whether it is written in its key's own unit, as "20cm" is."""
        key = self.layout.paths.get(column.path, (None,))[0]
        unit = Measure[key.schema.get("x-unit", "NONE") if key else "NONE"]
        texts = (row[place].text.lower() for row in self.table.rows[:20] if place in row)
        written = filter(None, (column.unit, *(each.lstrip("0123456789., ") for each in texts)))
        return unit not in (Measure.NONE, Measure.PERCENT) and any(map(unit.fits, written))

    @property
    def fit(self) -> float:
        layout, table = self.layout, self.table
        paths = {each.path for each in self.columns.values()}
        if not paths & {NAME, (layout.reference,)}:
            return 0
        labels = (heading_of(each).whole for each in (table.sheet, table.title))
        is_labelled = any(each == loose_key(layout.key) for each in labels)
        stats = layout.paths_of(layout.definition).keys() - {NAME} if layout.definition else set()
        is_main = bool(paths & {*stats, (layout.reference,), COUNT})
        return self.score + 4.5 * is_labelled + (0.5 if is_main else -0.5) * layout.is_main


def readings(tables: Sequence[SheetTable], games: Sequence[GameEntry]) -> list[Reading]:
    """Each table as its best layout has it, in the game that the columns fit best."""
    found = [
        [max((Reading(table, each) for each in layouts), key=lambda r: r.fit) for table in tables]
        for layouts in filter(None, map(layouts_of, games))
    ]

    def score(own: list[Reading]) -> int:
        return sum(each.score for each in own if each.fit)

    def known(own: list[Reading]) -> set[tuple[int, int]]:
        return {(n, place) for n, each in enumerate(own) if each.fit for place in each.columns}

    best = max(found, key=score)
    rivals = [
        each[0].layout.game.name
        for each in found
        if score(best) - score(each) < (1 if known(each) <= known(best) else _CLEAR_LEAD)
    ]
    if len(rivals) > 1 and score(best):
        raise SheetError(
            f": its columns would fit {in_words(rivals).replace(' and ', ' or ')}. Say which "
            f"game it is for, as in --game {rivals[0]}."
        )
    return best
