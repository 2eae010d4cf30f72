"""Putting a piece in the place of each `use` in a file's data, and remembering where it is from."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple

from ..files.documents import Document, FieldError, Place
from ..files.spelling import loose_key
from ..files.yaml_scalars import is_empty
from ..plugins.library_kit import Data, LibraryKit, PieceKind
from ..schema.model import Model, Named, holds_list, model_under, own_key, parse


class Location(NamedTuple):
    document: Document
    place: Place

    def told(self, error: FieldError, rest: Place) -> str:
        return str(self.document.error(FieldError((*self.place, *rest), str(error))))


@dataclass
class Origins:
    """Where the parts of a scenario that it didn't write itself were written."""

    pieces: dict[Place, tuple[Location, set[str]]] = field(default_factory=dict)  # with their keys
    copies: dict[str, list[Location]] = field(default_factory=dict)  # which lead each list

    def source_of(self, place: Place) -> tuple[Place, Location, Place] | None:
        """What in the scenario brought this in, where from, and the rest of the place."""
        if place[1:] and isinstance(number := place[1], int):
            copies = self.copies.get(str(place[0]), ())
            if number < len(copies):
                return ("libraries",), copies[number], place[2:]
        for depth in reversed(range(len(place))):
            if used := self.pieces.get(place[:depth]):
                is_theirs = place[depth] in used[1]
                return ((*place[:depth], "use"), used[0], place[depth:]) if is_theirs else None
        return None

    def traced(self, error: FieldError) -> FieldError:
        place = error.place
        if source := self.source_of(place):
            return FieldError(source[0], source[1].told(error, source[2]))
        if place[1:] and isinstance(place[1], int) and place[0] in self.copies:
            own = place[1] - len(self.copies[str(place[0])])
            return FieldError((place[0], own, *place[2:]), str(error))
        return error


class _Use(Model):
    use: Named | None = None


@cache
def guests_of(model: type[Model]) -> dict[str, str]:
    """The keys that hold another game's data, each with that game."""
    extras: Any = {name: each.json_schema_extra or {} for name, each in model.model_fields.items()}
    return {name: extra["x-game"] for name, extra in extras.items() if "x-game" in extra}


def as_mapping(piece: Model) -> Data:
    data: Any = piece.as_data()
    return data if isinstance(data, dict) else {piece.shorthand: data}


def fitted(piece: Data, kind: PieceKind, model: type[Model], changes: Mapping[str, Any]) -> Data:
    """For an entry of this model, with the keys that are given beside `use`."""
    unused = [key for key in kind.optional if not own_key(model, key)]
    dropped = {*map(loose_key, (*changes, *unused))}
    return {key: each for key, each in piece.items() if loose_key(key) not in dropped} | {**changes}


def slot_at(
    place: Place, schema: type[Model], kit: LibraryKit, key: str
) -> tuple[type[Model], PieceKind, bool]:
    """The model at a place for a piece from the list with this key, and whether it is a list's."""
    model, is_list = schema, False
    for step in place:
        if isinstance(step, int):
            is_list = False
        elif (own := own_key(model, step)) and (inner := model_under(model, own)):
            model, is_list = inner, holds_list(model, own)
        else:
            raise FieldError(place, "isn't a place in this scenario.")
    if not (kind := kit.kind_of(model)) or kind.key != key:
        raise FieldError(place, f"isn't a place for {key}.")
    return model, kind, is_list


@dataclass
class Expander:
    kit: LibraryKit
    fetch: Callable[[str, PieceKind, Place], tuple[Model, Location]]
    # What becomes of another game's keys, such as a ship's troops: of that game, them and a place.
    hosted: Callable[[str, Any, Place], Any]
    origins: Origins = field(default_factory=Origins)

    def expanded(self, data: Any, model: type[Model], place: Place = ()) -> Any:
        """Whatever isn't as it should be is left for the model to refuse."""
        if not isinstance(data, Mapping):
            return data
        data = {key: self._under(each, model, key, place) for key, each in data.items()}
        uses = [key for key in data if loose_key(key) == "use"]
        if not (uses and (kind := self.kit.kind_of(model))):
            return data
        try:
            name = parse(_Use, {key: data.pop(key) for key in uses}).use
        except FieldError as error:
            raise FieldError((*place, "use"), str(error)) from None
        if name is None:
            return data
        piece, origin = self.fetch(name, kind, (*place, "use"))
        whole = fitted(as_mapping(piece), kind, model, data)
        self.origins.pieces[place] = origin, whole.keys() - {*data, "name"}
        return whole

    def _under(self, value: Any, model: type[Model], key: str, place: Place) -> Any:
        if (own := own_key(model, key)) and (game := guests_of(model).get(own)):
            return value if is_empty(value) else self.hosted(game, value, (*place, own))
        if not (own and (inner := model_under(model, own))):
            return value
        if not holds_list(model, own):
            return self.expanded(value, inner, (*place, own))
        if not isinstance(value, list):
            return self.expanded(value, inner, (*place, own, 0))
        return [self.expanded(each, inner, (*place, own, n)) for n, each in enumerate(value)]


def pieces_in(value: Any, kit: LibraryKit, place: Place = ()) -> Iterator[tuple[Place, Any]]:
    """Each entry of a scenario's file that a library could hold."""
    if isinstance(value, list):
        for number, each in enumerate(value):
            yield from pieces_in(each, kit, (*place, number))
    elif isinstance(value, Model):
        if kit.kind_of(type(value)):
            yield place, value
        for name, known in type(value).model_fields.items():
            yield from pieces_in(getattr(value, name), kit, (*place, known.alias or name))


def afresh(value: Any, kit: LibraryKit) -> Any:
    """Without its place, its damage or the state of play."""
    if isinstance(value, list):
        return [afresh(each, kit) for each in value]
    if not isinstance(value, Model):
        return value
    value = kit.restored(value)
    keys = [key for model, keys in kit.passing.items() if isinstance(value, model) for key in keys]
    inner = {key: afresh(each, kit) for key, each in value if isinstance(each, list | Model)}
    return value.model_copy(update=inner | value.defaults(*keys))
