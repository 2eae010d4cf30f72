"""A schema's keys in words, grouped by where they go, for `voidmind new` and the manual.

A key's help is its field's description, and its values and default are read from the field. The
first sentence of a model's docstring is the title of its keys, and the rest introduces them. Text
that would be typed in a file is in 'single quotes'.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from enum import IntEnum
from functools import cache
from typing import Any

from ...rules.core.action_space import slug
from .model import Model, ScenarioFile, model_under
from .quantities import Measure

_MAX_LISTED = 16  # choices; those of a longer list need a table of their own


@dataclass(frozen=True)
class Key:
    name: str
    help: str
    default: str  # as it would be typed, or "" if it has none
    is_needed: bool
    schema: dict[str, Any]  # of its value, in JSON Schema

    @property
    def is_list(self) -> bool:
        return self.schema.get("type") == "array"

    @property
    def is_mapping(self) -> bool:
        return "$ref" in self.schema or self.schema.get("type") == "object"

    def values(self, but: str = "") -> str:
        """What it can be, such as "0 to 99" or "a list of up to 6", `but` for one choice."""
        unlisted = [but, *self.schema.get("x-unlisted", ())]
        if not self.is_list:
            return _values(self.schema, unlisted)
        item = _plain(self.schema.get("items", {}))
        each, least, most = _values(item, unlisted), *map(self.schema.get, ("minItems", "maxItems"))
        if "enum" in item:
            return f"a list of any of {each}"
        if not most:
            return "a list"
        size = most if least == most else f"{least} to {most}" if least else f"up to {most}"
        return f"a list of {size}" + (f", each {each}" if each else "")


@dataclass
class Section:
    title: str
    notes: str
    keys: list[Key]
    paths: list[tuple[str, ...]] = field(default_factory=list)  # of the keys that hold these
    shorthand: str = ""

    @property
    def introduction(self) -> str:
        by_key: dict[str, list[str]] = {}
        for path in filter(None, self.paths):
            by_key.setdefault(path[-1], []).append(".".join(path))
        places = [f"'{paths[0] if len(paths) == 1 else key}'" for key, paths in by_key.items()]
        sentences = [
            places and f"These keys go under {_either(places)}.",
            self.shorthand and f"The value of '{self.shorthand}' alone can stand in their place.",
            self.notes,
        ]
        return " ".join(each for each in sentences if each)


def as_typed(value: Any) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, IntEnum):
        return slug(value)
    return f"{value:g}" if isinstance(value, float) else str(value)


@cache
def keys_of(model: type[Model]) -> dict[str, Key]:
    """By the name of each one's field."""
    schemas, found = model.model_json_schema()["properties"], {}
    for name, each in model.model_fields.items():
        default = as_typed(each.default) if isinstance(each.default, str | int | float) else ""
        key, help = each.alias or name, each.description or ""
        found[name] = Key(key, help, default, each.is_required(), _plain(schemas[key]))
    return found


@cache
def sections(schema: type[ScenarioFile]) -> list[Section]:
    """All the keys but the rulings. Those that models share by inheritance are told once."""
    found: dict[type, Section] = {schema: Section("Top level", "", [*keys_of(schema).values()])}
    for path, model in _models_within(schema, ()):
        owners = [each for each in reversed(model.__mro__) if issubclass(each, Model)]
        told: set[str] = set()
        for owner in owners:
            if own := [name for name in owner.model_fields if name not in told]:
                title, _, notes = " ".join((owner.__doc__ or path[-1]).split()).partition(".")
                keys = [keys_of(model)[name] for name in own]
                section = found.setdefault(owner, Section(title, notes.strip(), keys))
                section.paths.append(path)
                if len(section.paths) == 1 and model.shorthand in (key.name for key in keys):
                    section.shorthand = model.shorthand
                elif section.shorthand != model.shorthand:
                    section.shorthand = ""  # it doesn't hold in every place
                told.update(own)
    _tell_aliases_once(found.values())
    return list(found.values())


def _tell_aliases_once(sections: Iterable[Section]) -> None:
    told = []
    for section in sections:
        for number, key in enumerate(section.keys):
            if (aliases := key.schema.get("x-aliases")) in told:
                section.keys[number] = replace(key, schema=key.schema | {"x-aliases": {}})
            told.append(aliases)


def _models_within(
    model: type[Model], path: tuple[str, ...]
) -> Iterator[tuple[tuple[str, ...], type[Model]]]:
    for key in keys_of(model).values():
        if key.name not in ("rulings", *path) and (inner := model_under(model, key.name)):
            yield (*path, key.name), inner
            yield from _models_within(inner, (*path, key.name))


def _plain(schema: dict[str, Any]) -> dict[str, Any]:
    """Without its "or null"."""
    kinds = [each for each in schema.get("anyOf", ()) if each.get("type") != "null"]
    return schema | kinds[0] if len(kinds) == 1 else schema


def _values(schema: dict[str, Any], unlisted: list[str]) -> str:
    if 0 < len(choices := schema.get("enum", ())) <= _MAX_LISTED:
        aliases = schema.get("x-aliases", {})
        return _either(
            _with_aliases(str(each), aliases) for each in choices if each not in unlisted
        )
    if schema.get("type") == "boolean":
        return _either(f"'{each}'" for each in ("true", "false") if each not in unlisted)
    if "minimum" not in schema or "maximum" not in schema:
        return ""
    unit = Measure[schema.get("x-unit", "NONE")]
    words = "" if unit in (Measure.NONE, Measure.PERCENT) else f" {unit.words}"
    steps = f", in steps of {schema['x-step']}" if "x-step" in schema else ""
    return f"{schema['minimum']:g} to {schema['maximum']:g}{words}{steps}"


def _with_aliases(choice: str, aliases: dict[str, str]) -> str:
    """An alias that only lengthens its choice, as "lances" does, isn't worth the space."""
    others = [f"'{each}'" for each, own in aliases.items() if own == choice and own not in each]
    return f"'{choice}'" + (f" (or {', '.join(others)})" if others else "")


def _either(words: Iterable[str]) -> str:
    *most, last = [*words] or [""]
    return f"{', '.join(most)} or {last}" if most else last
