"""What the columns of a table can be, for each list in a game's library, from its schema."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

from ...plugins.library_kit import LibraryKit
from ...plugins.register import GameEntry
from ...schema.catalogue import Catalogue
from ...schema.keys import Key, keys_of
from ...schema.model import Model, model_of_items, model_under

KeyPath = tuple[str, ...]  # a key, or a mapping's key and one within it
_LASTING = "hull_left", "hits_left", "shields_left", "population", "morale"  # from fight to fight


@dataclass(frozen=True)
class SheetLayout:
    """A row is one entry of a list. In the main list, that of ships, units or fleets, it may also
    define its class, profile or type."""

    game: GameEntry
    key: str  # of the list
    model: type[Model]
    what: str
    is_main: bool = False

    @property
    def kit(self) -> LibraryKit:
        return self.game.library

    @cached_property
    def holders(self) -> list[str]:
        """The keys that list counted groups, as a unit's `models` and a fleet's wings do."""
        return [key.name for key in keys_of(self.model).values() if _group_in(self.model, key.name)]

    @cached_property
    def group(self) -> type[Model] | None:
        return _group_in(self.model, self.holders[0]) if self.holders else None

    @cached_property
    def reference(self) -> str:
        """The key by which a row names its definition."""
        keys = keys_of(self.group or self.model).values() if self.is_main else ()
        return next((k.name for k in keys if k.is_needed and k.name in self.kit.references), "")

    def catalogue(self, reference: str) -> Catalogue[Any]:
        key = self.kit.references[reference][0]
        return next(each for each in self.kit.catalogues if each.key == key)

    @cached_property
    def definition(self) -> type[Model] | None:
        return type(self.catalogue(self.reference).plain) if self.reference else None

    @cached_property
    def paths(self) -> dict[KeyPath, tuple[Key, type[Model]]]:
        """Each with the model that has it: a group's before its piece's, then a definition's."""
        found: dict[KeyPath, tuple[Key, type[Model]]] = {}
        for model in filter(None, (self.definition, self.model, self.group)):
            found |= {path: (key, model) for path, key in self.paths_of(model).items()}
        return found

    def paths_of(self, model: type[Model]) -> dict[KeyPath, Key]:
        return _paths(self.game, model)

    def item_of(self, key: str) -> type[Model] | None:
        """What a list's items are: entries, or else the definitions that they name."""
        known, model = self.paths[key,]
        if inner := model_under(model, key):
            return model_of_items(inner) or inner
        is_named = known.is_list and key in self.kit.references
        return type(self.catalogue(key).plain) if is_named else None

    def is_list(self, path: KeyPath) -> bool:
        return self.paths[path][0].is_list or path[0] in self.holders


def _group_in(model: type[Model], key: str) -> type[Model] | None:
    inner = model_under(model, key)
    inner = model_of_items(inner) or inner
    return inner if inner and "count" in inner.model_fields else None


@cache
def _paths(game: GameEntry, model: type[Model]) -> dict[KeyPath, Key]:
    kit, found = game.library, {}
    passing = {
        key for owner, keys in kit.passing.items() if issubclass(model, owner) for key in keys
    }
    for field, key in keys_of(model).items():
        if field == "use" or (field in passing and field not in _LASTING):
            continue
        inner = None if key.is_list or _group_in(model, key.name) else model_under(model, key.name)
        if inner:
            found |= {(key.name, *path): own for path, own in _paths(game, inner).items()}
        else:
            found[key.name,] = key
    return found


def _singular(key: str) -> str:
    return key.replace("ies", "y").removesuffix("s")


@cache
def layouts_of(game: GameEntry) -> list[SheetLayout]:
    """The main one first."""
    kit = game.library
    if not kit.pieces:
        return []
    *others, main = kit.pieces
    first = SheetLayout(game, main.key, main.model, main.what, is_main=True)
    defined: Iterable[SheetLayout] = (
        SheetLayout(game, each.key, type(each.plain), _singular(each.key))
        for each in kit.catalogues
        if type(each.plain) is not first.definition
    )
    return [first, *defined, *(SheetLayout(game, k.key, k.model, k.what) for k in others)]
