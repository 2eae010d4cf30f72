"""A game's section of a library, as a sheet fills it, and naming the cell of a mistake in it."""

import re
from dataclasses import dataclass, field
from difflib import get_close_matches
from itertools import count
from typing import Any

from ....rules.core import VoidmindError
from ...files.documents import Document, FieldError, Place
from ...files.spelling import loose_key
from ...plugins.register import GameEntry
from ...schema.catalogue import Catalogue
from ...schema.model import MAX_NAME
from ..section import MAX_ENTRIES
from .cells import SheetCell
from .converter import converter_of, goes_by
from .layouts import SheetLayout
from .records import CellText

_DATE = re.compile(r"(?i)\d{1,4}[-/.] ?\d\d?[-/.]\d{1,4}.*|\d\d?[-. ]+[a-z]{3}|[a-z]{3}[- ]\d\d")


@dataclass
class SheetSection:
    game: GameEntry
    notes: list[str]
    lists: dict[str, list[dict[str, Any]]] = field(default_factory=dict)
    _named: dict[tuple[str, str], dict[str, Any]] = field(default_factory=dict)

    def find(self, catalogue: Catalogue[Any], name: str) -> Any:
        """Something with the `name` of the sheet's own definition, or of the stock one."""
        key = loose_key(name)
        for spelling in key, key.removesuffix("s"), key.removesuffix("es"):
            if own := self._named.get((catalogue.key, spelling)):
                return catalogue.plain.model_copy(update={"name": own["name"]})
        return catalogue.among(name, catalogue.stock)

    def stock_within(self, catalogue: Catalogue[Any], name: str) -> str:
        """The stock one that a name such as "Heron-class light cruiser" holds, if any."""
        words = re.findall(r"\w+", name)[:12]
        for size in (3, 2, 1):
            for start in range(len(words) - size + 1):
                if found := catalogue.among(" ".join(words[start : start + size]), catalogue.stock):
                    return found.name
        return ""

    def _append(self, key: str, entry: dict[str, Any]) -> None:
        if len(self._named) == MAX_ENTRIES:
            raise entry["name"].cell.error(f"is past the limit of {MAX_ENTRIES} entries in a file.")
        self.lists.setdefault(key, []).append(entry)
        self._named[key, loose_key(entry["name"])] = entry

    def _free(self, key: str, name: CellText, is_numbered: bool = False) -> CellText:
        if not is_numbered and (key, loose_key(name)) not in self._named:
            return name
        names = (f"{name[: MAX_NAME - 4]} {number}" for number in count(1 if is_numbered else 2))
        spare = next(each for each in names if (key, loose_key(each)) not in self._named)
        if not is_numbered:
            where = name.cell.where
            self.notes.append(f"{name!r} at {where} is called {spare!r}, as its name is taken.")
        return CellText.of(spare, name.cell)

    def add(self, layout: SheetLayout, entry: dict[str, Any]) -> None:
        """From a table of weapons, officers or the like."""
        entry, name = self.resolved(layout, _with_shots(entry, layout.model)), entry["name"]
        if (earlier := self._named.get((layout.key, loose_key(name)))) is None:
            self._append(layout.key, entry)
        elif earlier != entry:
            where = earlier["name"].cell.where
            raise name.cell.error(f"{name[:60]!r} has other stats at {where}. Rename one.")

    def add_piece(self, layout: SheetLayout, piece: dict[str, Any], is_numbered: bool) -> None:
        name = self._free(layout.key, piece["name"], is_numbered)
        self._append(layout.key, piece | {"name": name})

    def define(
        self, catalogue: Catalogue[Any], stats: dict[str, Any], name: CellText, owner: str | None
    ) -> CellText:
        """The name to call it by. One unit's sergeant may differ from another's."""
        longer = CellText.of(f"{name} ({owner})"[:MAX_NAME], name.cell)
        for each in (name, longer) if owner and owner != name else (name,):
            earlier = self._named.get((catalogue.key, loose_key(each)))
            if earlier is None or earlier | {"name": ""} == stats | {"name": ""}:
                break
        else:
            each, earlier = self._free(catalogue.key, name), None
        if earlier is None:
            self._append(catalogue.key, {"name": each} | stats)
        return each

    def resolved(self, layout: SheetLayout, data: dict[str, Any]) -> dict[str, Any]:
        """With each name in it made one that the library knows, or else left out."""
        found = {}
        for key, value in data.items():
            if key in (layout.reference, "like") or key not in layout.kit.references:
                is_listed = isinstance(value, list)
                found[key] = [self._fitted(layout, each) for each in value] if is_listed else value
            elif isinstance(value, list):
                kept = [each for item in value if (each := self._known(layout, key, item))]
                found |= {key: kept} if kept or not value else {}
            elif known := value if key == "kind" else self._known(layout, key, value):
                found[key] = known
        return found

    def _fitted(self, layout: SheetLayout, item: Any) -> Any:
        """A weapon such as "Ember lance" is the stock lance, under that name."""
        if not isinstance(item, dict):
            return item
        item, kind = self.resolved(layout, item), item.get("kind")
        if (
            not kind
            or "mount" not in item
            or self.find(catalogue := layout.catalogue("kind"), kind)
        ):
            return item
        if own := self.find(catalogue, f"{item['mount']} {kind}"):
            return item | {"kind": CellText.of(own.name, kind.cell)}
        if not (stock := self.stock_within(catalogue, kind)):
            return item
        self.notes.append(f"{kind}: is the stock {stock} where the sheet doesn't say.")
        return {"name": kind} | item | {"kind": CellText.of(stock, kind.cell)}

    def _known(self, layout: SheetLayout, key: str, name: Any) -> CellText | None:
        catalogues = [c for c in layout.kit.catalogues if c.key in layout.kit.references[key]]
        if isinstance(name, dict):  # with its stats in the columns beside it
            if "name" not in name:
                raise cell_at(name, ()).error("is a stat of something that has no name.")
            own = layout.catalogue(key)
            stats = _with_shots({k: each for k, each in name.items() if k != "name"}, own.plain)
            return self.define(own, self.resolved(layout, stats), name["name"], None)
        if any(self.find(each, name) for each in catalogues):
            return name
        for pattern, stock in converter_of(self.game).stand_ins.items():
            if goes_by(name, pattern) and any(each.is_stock(stock) for each in catalogues):
                self.notes.append(f"Took {name.lower()!r} to be the stock {stock}.")
                return CellText.of(stock, name.cell)
        names = [each.name for c in catalogues for each in c.stock]
        names += [each["name"].lower() for c in catalogues for each in self.lists.get(c.key, ())]
        if key in ("prow", "flagship", "alternative") or get_close_matches(
            name.lower(), names, 1, 0.85
        ):
            return name  # a slip, which the library will name
        what = layout.catalogue(key).what
        self.notes.append(
            f"Left out {name[:60]!r} at {name.cell.where}, which isn't {what} here. To keep it, "
            "give its stats in a table of their own."
        )
        return None


def _with_shots(entry: dict[str, Any], model: Any) -> dict[str, Any]:
    """A gun's type such as "Heavy 3" holds its shots."""
    fields = (model if isinstance(model, type) else type(model)).model_fields
    found = "shots" in fields and re.fullmatch(r"(\D+) (\d+)", entry.get("type", ""))
    if not found:
        return entry
    kind, shots = (CellText.of(each, entry["type"].cell) for each in found.groups())
    return {"shots": shots} | entry | {"type": kind}


def cell_at(data: Any, place: Place) -> SheetCell:
    """That of the value at a place, or of the first value in the nearest thing that holds it."""
    found = _first_text(data)
    for step in place:
        try:
            data = None if isinstance(data, str) else data[step]
        except (LookupError, TypeError):
            continue  # a key for which a list stands, or one that is missing
        found = _first_text(data) or found
    assert found
    return found.cell


def _first_text(data: Any) -> CellText | None:
    if not isinstance(data, dict | list):
        return data if isinstance(data, CellText) else None
    inner = map(_first_text, data.values() if isinstance(data, dict) else data)
    return next(filter(None, inner), None)


class SheetDocument(Document):
    """A library's data, whose mistakes are named by their cells."""

    def error(self, error: FieldError, within: Place = ()) -> VoidmindError:
        place = (*within, *error.place)
        cell = cell_at(self.data, place)
        key = next((each for each in reversed(place[3:]) if isinstance(each, str)), "")
        told = f"{key}: {error}" if key else str(error)
        if _DATE.fullmatch(cell.text):
            told += " The spreadsheet may have made it a date: format the cell as text."
        return VoidmindError(f"{self.origin}, {cell.where}: {told}")
