"""The JSON Schema of scenario files, for editors.

It is the forms' schema with what a file may also say: shorthand, other spellings, units and empty
values. It is in draft 7, which editors know best.
"""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, get_args

from ..files.spelling import SPELLINGS, plain_key
from ..plugins.register import GameEntry
from ..schema.lists import NO_ITEMS
from ..schema.model import SCHEMA_KEY, Model, ScenarioFile, model_of_items
from ..schema.quantities import Measure
from .forms import form_schema

Schema = dict[str, Any]

_FLAG = "true|false|yes|no|on|off|y|n|t|f|1|0"
_NUMBER = r"[-+−–]? ?([0-9]+([.,][0-9]+)?|\.[0-9]+)"
_WHOLE = "[-+−–]? ?[0-9]+"
_GAP = "[ _-]*"


def _in_any_case(pattern: str) -> str:
    """A schema's patterns take no flags."""
    return re.sub("[a-z]", lambda letter: f"[{letter[0].upper()}{letter[0]}]", pattern)


def _spellings(words: Iterable[str], anywhere: bool = False) -> str:
    """A pattern for keys or choices. Gaps go between their words, or `anywhere`."""
    forms = dict.fromkeys(map(plain_key, words))
    for other, own in SPELLINGS.items():
        forms |= dict.fromkeys(form.replace(own, other) for form in forms)
    parts = (re.findall(r"[^\W_]" if anywhere else r"\d+|[^\W\d_]+", form) for form in forms)
    return _in_any_case(f"({'|'.join(_GAP.join(each) for each in parts)})")


def _needs(key: str) -> Schema:
    in_any_spelling = {"not": {"propertyNames": {"not": {"pattern": f"^{_spellings([key])}$"}}}}
    return {"anyOf": [{"required": [key]}, in_any_spelling]}


def _text_for(field: Schema) -> str:
    """A pattern for a choice, a number or a flag, as text."""
    field = field.get("anyOf", [field])[0]
    if "enum" in field:
        own = _spellings([*field["enum"], *field.get("x-aliases", ())], anywhere=True)
    elif field["type"] == "boolean":
        own = _in_any_case(_FLAG)
    else:
        unit = _in_any_case(Measure[field.get("x-unit", "NONE")].value)
        own = f"{_WHOLE if field['type'] == 'integer' else _NUMBER} ?({unit})?"
    return f"({own}|{_in_any_case(field['x-text'])})" if "x-text" in field else f"({own})"


def _or_empty(schema: Schema) -> Schema:
    if "type" in schema:
        return schema | {"type": [*schema["type"], "null"]}
    return {"anyOf": [*schema.get("anyOf", [schema]), {"type": "null"}]}


def _models_in(annotation: Any) -> dict[str, type[Model]]:
    if not (isinstance(annotation, type) and issubclass(annotation, Model)):
        found, inner = {}, get_args(annotation)
    else:
        found = {annotation.__name__: annotation}
        inner = [field.annotation for field in annotation.model_fields.values()]
    return found | {name: model for each in inner for name, model in _models_in(each).items()}


class _GameSchema:
    def __init__(self, entry: GameEntry) -> None:
        self._entry, self._models = entry, _models_in(entry.format.schema)

    def definitions(self) -> Schema:
        """The file's own is under the game's name."""
        form, game = form_schema(self._entry.format.schema), self._entry.name
        found = {game: self._mapping(game, form)}
        for name, each in form.get("$defs", {}).items():
            own = f"{game}.{name}"
            found[own] = self._mapping(own, each) if "properties" in each else self._value(each)
        found[game]["properties"]["game"] = _game_key([self._entry])
        found[game]["properties"][SCHEMA_KEY] = {"description": "Where this schema is."}
        return found

    def _mapping(self, name: str, form: Schema) -> Schema:
        fields, needed = form["properties"], form.get("required", [])
        here = f"#/definitions/{name}/properties"
        schema = {
            "type": ["object"],
            "properties": {key: self._key(form, key, key in needed) for key in fields},
            "patternProperties": {
                f"^(?!{key}$){_spellings([key])}$": {"$ref": f"{here}/{key}"} for key in fields
            },
            "additionalProperties": False,
        } | ({"allOf": list(map(_needs, needed))} if needed else {})
        if needed and "use" in fields:  # a library's entry has what is needed
            schema["allOf"] = [{"anyOf": [{"allOf": schema["allOf"]}, _needs("use")]}]
        model = self._models.get(form["title"], Model)
        if model.shorthand:
            plain = self._value(fields[model.shorthand])
            kinds = list(dict.fromkeys(["object", *plain.get("type", ["string"])]))
            return schema | {"type": kinds, "if": {"type": "object"}, "else": plain}
        if model.phrase:
            phrase = f"^{_filled(model.phrase, fields)}$"
            return schema | {"type": ["object", "string"], "pattern": phrase}
        return schema

    def _key(self, form: Schema, key: str, is_needed: bool) -> Schema:
        field = form["properties"][key]
        about = {"description": field.get("description", "")}
        if isinstance(field.get("default"), str | int | float):
            about["default"] = field["default"]
        return about | (self._value(field) if is_needed else _or_empty(self._value(field)))

    def _value(self, field: Schema) -> Schema:
        if "anyOf" in field:
            kinds = [self._value(each) for each in field["anyOf"] if each.get("type") != "null"]
            return kinds[0] if len(kinds) == 1 else {"anyOf": kinds}
        if "$ref" in field:
            name = field["$ref"].split("/")[-1]
            item = model_of_items(self._models.get(name))  # which may stand for its list
            names = [name, item.__name__] if item else [name]
            # In draft 7, a reference hides what is beside it.
            return {"anyOf": [{"$ref": f"#/definitions/{self._entry.name}.{n}"} for n in names]}
        if "enum" in field:
            return _choices(field["enum"], _text_for(field))
        kind = field.get("type")
        limits = {key: each for key, each in field.items() if re.match("min|max|pattern", key)}
        if kind in ("integer", "number", "boolean"):
            flags = ["boolean"] * bool(re.fullmatch(_text_for(field), "true") and kind != "boolean")
            return {"type": [kind, *flags, "string"], **limits, "pattern": f"^{_text_for(field)}$"}
        if kind == "string":  # an editor takes a ship called 007 for a number, and No for a flag
            return {"type": [kind, *["number", "boolean"] * ("pattern" not in field)], **limits}
        if kind == "array":
            return self._list(field) | limits
        if isinstance(values := field.get("additionalProperties"), dict):
            return {"type": ["object"], **limits, "additionalProperties": self._value(values)}
        return {"type": [kind]} if kind else {}

    def _list(self, field: Schema) -> Schema:
        items = field.get("items", {})
        schema = {"type": ["array", "string"], "items": self._value(items)}
        if items.get("type") == "number":  # a point
            return schema | {"pattern": f"^{field.get('x-text', '')}$"}
        several = {"type": "string", "pattern": f",|^{_in_any_case(NO_ITEMS)}$"}
        return schema | {
            "type": ["array", "string", "object", "number"],
            "if": {"type": ["array", "null"]},
            "else": {"anyOf": [schema["items"], several]},
        }


def _filled(phrase: str, fields: Mapping[str, Schema]) -> str:
    return re.sub(r"\{([a-z_]+)\}", lambda key: _text_for(fields[key[1]]), phrase)


def _choices(offered: Sequence[str], pattern: str) -> Schema:
    return {"anyOf": [{"enum": list(offered)}, {"type": "string", "pattern": f"^{pattern}$"}]}


def _game_key(entries: Sequence[GameEntry]) -> Schema:
    pattern = _spellings(word for each in entries for word in (each.name, each.title))
    about = {"description": ScenarioFile.model_fields["game"].description}
    return about | _choices([each.name for each in entries], pattern)


def _is_one_of(entries: Sequence[GameEntry]) -> Schema:
    key = _game_key(entries)
    others = {f"^(?!game$){_spellings(['game'])}$": key}
    return {"properties": {"game": key}, "patternProperties": others, **_needs("game")}


def _compact(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"))


def editor_schema(entries: Sequence[GameEntry]) -> Schema:
    """For a file of any of these games. Where there are several, its `game` key picks one."""
    own = [{"$ref": f"#/definitions/{each.name}"} for each in entries]
    picked = [
        {"if": _is_one_of([each]), "then": ref} for each, ref in zip(entries, own, strict=True)
    ]
    mappings = {
        name: schema for each in entries for name, schema in _GameSchema(each).definitions().items()
    }
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "Voidmind scenario",
        "type": "object",
        "allOf": own if len(entries) == 1 else [_is_one_of(entries), *picked],
        "definitions": mappings,
    }


def as_text(schema: Schema) -> str:
    """With a line for each definition: it is for programs, and indenting doubles its size."""
    lines = (f"{_compact(name)}:{_compact(each)}" for name, each in schema["definitions"].items())
    head = _compact({key: each for key, each in schema.items() if key != "definitions"})
    return head[:-1] + ',"definitions":{\n' + ",\n".join(lines) + "\n}}\n"
