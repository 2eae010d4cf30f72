"""What the games share in fitting a starship to their own keys."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from ...files.documents import FieldError
from ...files.spelling import loose_key
from ...schema.catalogue import MAX_DEFINITIONS, Catalogue
from ...schema.keys import keys_of
from ...schema.model import MAX_NAME, Model
from ...schema.naming import spare_name


@dataclass
class SectionDraft:
    """One game's section of a library, as it is filled."""

    title: str  # the game's, for notes
    notes: list[str]
    lists: dict[str, list[dict[str, Any]]] = field(default_factory=dict)

    def note(self, owner: str, text: str) -> None:
        self.notes.append(f"{owner}, in {self.title}: {text}")

    def held(self, model: type[Model], data: dict[str, Any], owner: str) -> dict[str, Any]:
        """With each number brought within its key's limits, and without the keys that are None."""
        found = {key: value for key, value in data.items() if value is not None}
        for key in keys_of(model).values():
            if type(value := found.get(key.name)) is int and "maximum" in key.schema:
                found[key.name] = max(key.schema["minimum"], min(value, key.schema["maximum"]))
                if found[key.name] != value:
                    what = key.name.replace("_", " ")
                    self.note(owner, f"{what} is {found[key.name]}, the limit, and not {value}.")
        return found

    def define(self, catalogue: Catalogue[Any], entry: dict[str, Any]) -> str | None:
        """The name to call it by, or None if there is no room. A stock one is never changed."""
        own, name = self.lists.setdefault(catalogue.key, []), entry["name"]
        if _is_stock(catalogue, name):
            name = f"{name} (Foundry)"
        for each in own:
            if each["name"].startswith(name[: MAX_NAME - 4]) and _is_copy(each, entry, name):
                return each["name"]
        if len(own) == MAX_DEFINITIONS:
            self.note(name, f"left out, as a library has up to {MAX_DEFINITIONS} {catalogue.key}.")
            return None
        own.append(entry | {"name": _new_name(name, own)})
        return own[-1]["name"]

    def add_ship(self, ship: dict[str, Any]) -> None:
        ships = self.lists.setdefault("ships", [])
        ships.append(ship | {"name": _new_name(ship["name"], ships)})

    def as_data(self) -> dict[str, Any]:
        return {key: entries for key, entries in self.lists.items() if entries}


def _is_stock(catalogue: Catalogue[Any], name: str) -> bool:
    try:
        return bool(catalogue.find(name))
    except FieldError:
        return False


def _is_copy(kept: dict[str, Any], entry: dict[str, Any], name: str) -> bool:
    number = kept["name"].removeprefix(name).strip()
    return (not number or number.isdigit()) and kept | {"name": ""} == entry | {"name": ""}


def _new_name(name: str, entries: Iterable[dict[str, Any]]) -> str:
    taken = [each["name"] for each in entries]
    if loose_key(name) not in map(loose_key, taken):
        return name
    return spare_name(name[: MAX_NAME - 4].rstrip(), [name, name[: MAX_NAME - 4].rstrip(), *taken])
