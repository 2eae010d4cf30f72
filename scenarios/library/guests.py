"""A library's piece of one game in another game's scenario, such as a fleet's void ship."""

from collections.abc import Mapping
from typing import Any

from ..files.documents import Document, FieldError
from ..files.spelling import loose_key
from ..plugins.register import GameEntry, game_entry
from .finding import libraries_in
from .using import Resolver


def _key_in(data: Any, wanted: str) -> Any:
    keys = data if isinstance(data, Mapping) else ()
    return next((key for key in keys if loose_key(key) == loose_key(wanted)), None)


def with_guests_copied(data: dict[str, Any], entry: GameEntry, source: Document) -> dict[str, Any]:
    """Each is read as its own game would read it, with the same libraries."""
    for (outer, inner), game in entry.format.guests.items():
        key = _key_in(holder := data.get(top := _key_in(data, outer)), inner)
        if holder and key and holder[key] and _key_in(data, "libraries"):
            resolver = Resolver(guest := game_entry(game), libraries_in(data, guest, source))
            try:
                data = data | {
                    top: {**holder, key: guest.take_over.check(holder[key], resolver.file_of)}
                }
            except FieldError as error:
                raise FieldError((outer, inner, *error.place), str(error)) from None
    return data
