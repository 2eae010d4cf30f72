"""One of Foundry's documents, an actor or an item, and the values in it."""

import html
import re
from dataclasses import dataclass
from typing import Any

from ...files.documents import FieldError, Place
from ...schema.model import MAX_NAME
from ...schema.quantities import shown
from ..section import tidy

MAX_PROSE = 4000  # the characters of a description that are read


@dataclass(frozen=True)
class FoundryDocument:
    data: dict[str, Any]
    place: Place

    @property
    def type(self) -> str:
        return str(self.data.get("type"))[:MAX_NAME]

    @property
    def name(self) -> str:
        return tidy(str(self.data.get("name") or "")[:MAX_PROSE]) or "Unnamed"

    @property
    def _root(self) -> str:
        return "system" if "system" in self.data else "data"  # as it was before Foundry 10

    def at(self, *steps: str) -> Any:
        value: Any = self.data
        for step in steps:
            value = value.get(step) if isinstance(value, dict) else None
        return value

    def mapping(self, path: str) -> dict[str, Any]:
        found = self.at(self._root, *path.split("."))
        return found if isinstance(found, dict) else {}

    def _first(self, paths: tuple[str, ...]) -> tuple[Any, Place]:
        """A path such as "crew.morale.max" counts if it ends in a single value."""
        for path in paths:
            value = self.at(self._root, *path.split("."))
            if value not in (None, "") and not isinstance(value, dict):
                return value, (*self.place, self._root, *path.split("."))
        return None, self.place

    def has(self, *paths: str) -> bool:
        return self._first(paths)[0] is not None

    def text(self, *paths: str) -> str:
        """Without its HTML."""
        value = self._first(paths)[0] or ""
        text = ". ".join(map(str, value)) if isinstance(value, list) else str(value)
        text = re.sub(r"<[^<>]*>", " ", re.sub(r"</p>|<br ?/?>", ". ", text[:MAX_PROSE]))
        return " ".join(html.unescape(text).split())

    def number(self, *paths: str) -> int | None:
        """Also as people type it: "+15", "9+", "6 VU", or a span such as "6-40", for its end."""
        value, place = self._first(paths)
        if value is None or (text := str(value).strip().replace("−", "-")) in ("-", "–", "—", ""):
            return None
        pattern = r"(?i)(?:\d{1,3} ?[-–] ?)?([+-]?\d{1,9})(?:\.0)? ?(?:\+|%|vus?)?"
        if not (found := re.fullmatch(pattern, text)):
            raise FieldError(place, f"must be a whole number, not {shown(value)}.")
        return int(found[1])

    def error(self, message: str, *paths: str) -> FieldError:
        return FieldError(self._first(paths)[1], message)
