"""What the games share in fitting a starship to their own keys."""

from dataclasses import dataclass
from typing import Any

from ...schema.catalogue import Catalogue
from ...schema.keys import keys_of
from ...schema.model import Model
from ..section import SectionWriter


@dataclass(frozen=True)
class SectionDraft:
    """One game's section of a library, as it is filled."""

    title: str  # the game's, for notes
    writer: SectionWriter

    def note(self, owner: str, remark: str) -> None:
        self.writer.note(f"{owner}, in {self.title}", remark)

    def held(self, model: type[Model], data: dict[str, Any], owner: str) -> dict[str, Any]:
        """With each number brought within its key's limits, and without the keys that are None."""
        found = {key: value for key, value in data.items() if value is not None}
        for key in keys_of(model).values():
            if type(value := found.get(key.name)) is int and "maximum" in key.schema:
                found[key.name] = max(key.schema["minimum"], min(value, key.schema["maximum"]))
                if found[key.name] != value:
                    what = key.name.replace("_", " ")
                    self.note(owner, f"{what} is {found[key.name]}, the limit here, not {value}")
        return found

    def define(self, catalogue: Catalogue[Any], entry: dict[str, Any]) -> str:
        """The name to call it by. A stock one is never changed."""

        def is_stock(name: str) -> bool:
            stock = catalogue.among(name, catalogue.stock)
            return bool(stock) and stock.as_data() != entry | {"name": stock.name}

        hint = "Foundry" if is_stock(entry["name"]) else ""
        return self.writer.define(catalogue.key, entry, hint, is_stock)["name"]
