"""Scenarios as forms see them: no shorthand, a JSON Schema, and mistakes that keep their place."""

import copy
from collections.abc import Iterator, Mapping
from enum import IntEnum
from functools import cache
from typing import Any

from pydantic.json_schema import GenerateJsonSchema

from ...rules.core import VoidmindError
from ...rules.core.action_space import slug
from ..files.documents import Document, FieldError, Place
from ..scenario import Scenario
from ..schema.model import FORMAT_VERSION, MAX_STORY, Model

_MAX_TOLD = 4  # of an edit's changes


def long_form(value: Any) -> Any:
    """Plain data without its defaults, in which "prow lance" is a mount and a kind."""
    if isinstance(value, Model):
        return {
            field.alias or name: long_form(given)
            for name, field in type(value).model_fields.items()
            if (given := getattr(value, name)) is not None and given != field.default
        }
    if isinstance(value, list):
        return list(map(long_form, value))
    return slug(value) if isinstance(value, IntEnum) else value


def form_data(scenario: Scenario) -> dict[str, Any]:
    """What a form starts from. It may be kept for long, so it says which version it is in."""
    return long_form(scenario.file) | {"version": FORMAT_VERSION}


class _LongDefaults(GenerateJsonSchema):
    def encode_default(self, dft: Any) -> Any:
        return long_form(dft)


@cache
def form_schema(schema: type[Model]) -> dict[str, Any]:
    return schema.model_json_schema(schema_generator=_LongDefaults)


class _Form(Document):
    def error(self, error: FieldError, within: Place = ()) -> VoidmindError:
        return error


def read_form(data: Any) -> Scenario:
    """A mistake is raised as a `FieldError`, whose place is the field to blame."""
    return Scenario.read(_Form(data, "the form"))


def with_changes(data: dict[str, Any], changes: Mapping[Place, Any]) -> dict[str, Any]:
    data = copy.deepcopy(data)
    for place, value in changes.items():
        holder: Any = data
        try:
            for key in place[:-1]:
                holder = holder[key] if isinstance(key, int) else holder.setdefault(key, {})
            holder[place[-1]] = value
        except (AttributeError, LookupError, TypeError):
            raise FieldError(place, "isn't a place in this position.") from None
    return data


def differences(old: Scenario, new: Scenario) -> str:
    """An edit in words, such as "The GM sets Razor hull left to 3."."""
    found = list(_differences(long_form(old.file), long_form(new.file), []))
    more = [f"and {len(found) - _MAX_TOLD} more"] * (len(found) > _MAX_TOLD)
    return f"The GM {'; '.join(found[:_MAX_TOLD] + more)}."[:MAX_STORY] if found else ""


def _differences(old: Any, new: Any, words: list[str]) -> Iterator[str]:
    if old == new:
        return
    path = " ".join(words).replace("_", " ")
    if isinstance(old or new, dict):
        old, new = old or {}, new or {}
        words = [old["name"]] if words and "name" in old else words
        for key in old | new:
            yield from _differences(old.get(key), new.get(key), [*words, key])
    elif isinstance(old or new, list) and words[-1] != "at":
        old, new = old or [], new or []
        if len(old) == len(new):
            for n, pair in enumerate(zip(old, new, strict=True), 1):
                yield from _differences(*pair, [*words, str(n)])
        else:
            verb, way = ("adds", "to") if len(new) > len(old) else ("takes", "from")
            short, long = sorted((old, new), key=len)
            odd = next((each for each in long if each not in short), long[-1])
            yield f"{verb} {odd.get('name', 'one') if isinstance(odd, dict) else odd} {way} {path}"
    elif new is None:
        yield f"resets {path}"
    else:
        yield f"changes the {path}" if len(str(new)) > 60 else f"sets {path} to {new!s}"
