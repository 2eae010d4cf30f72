"""What every game's scenario schema is built from."""

import unicodedata
from collections.abc import Callable, Iterable, Mapping
from copy import copy
from dataclasses import dataclass
from enum import IntEnum
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, ClassVar, TypeVar, Union, get_args, get_origin

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainSerializer,
    PlainValidator,
    ValidationError,
    ValidationInfo,
    WithJsonSchema,
    model_validator,
)
from pydantic.fields import FieldInfo
from pydantic_core import core_schema

from ...rules.core.action_space import slug
from ...rules.core.errors import did_you_mean
from ..files.documents import FieldError
from ..files.spelling import MAX_PHRASE, loose_key, plain_key
from ..files.yaml_scalars import Doubtful
from .lists import items_in, names_in
from .quantities import shown, whole

FORMAT_VERSION = 2
SCHEMA_KEY = "$schema"  # by which a JSON file tells an editor of its schema
MAX_NAME = 60
MAX_STORY = 2000
MAX_PATH = 500
MAX_LIBRARIES = 8  # that one scenario names
COUNTED = r"(?:([+-]?[\d.]+)(?: ?x | ?× ?| ))?"  # a pattern for the start of "4 cruisers" or "4x …"


class Model(BaseModel):
    """A mapping whose keys are forgiving of case and spelling, but never ignored."""

    model_config = ConfigDict(
        extra="forbid", frozen=True, populate_by_name=True, coerce_numbers_to_str=True,
        allow_inf_nan=False, defer_build=True,
    )  # fmt: skip

    # The key that plain text stands for, as a class does for a ship.
    shorthand: ClassVar[str] = ""
    # Or, where `from_text` takes it apart: a pattern of that text for editors, with {key} for the
    # values of a key.
    phrase: ClassVar[str] = ""
    # For keys that people often try, what to write instead. The nearest spelling would mislead.
    hints: ClassVar[Mapping[str, str]] = {}

    @classmethod
    def from_text(cls, text: str) -> Any:
        """What plain text stands for."""
        return {cls.shorthand: text} if cls.shorthand else text

    @model_validator(mode="before")
    @classmethod
    def _read_keys(cls, data: Any, info: ValidationInfo) -> Any:
        if isinstance(data, str):
            data = cls.from_text(_one_line(_as_meant(data) if _is_a_name(cls) else data))
        elif _stands_for_its_list(cls, data):
            data = {cls.shorthand: data}
        data = respelt(cls, data, info.context or ())
        for key, item in _lists_of(cls).items() if isinstance(data, dict) else ():
            if isinstance(data.get(key), str | int | float | Mapping):
                try:
                    data[key] = _as_list(data[key], item)
                except ValueError as error:
                    raise FieldError((key,), str(error)) from None
        return data

    @classmethod
    def defaults(cls, *keys: str) -> dict[str, Any]:
        return {key: cls.model_fields[key].default for key in keys}

    def as_data(self, short: bool = True) -> dict[str, Any]:
        """Plain data that reads back as this model; if `short`, without its defaults."""
        return self.model_dump(
            mode="json", by_alias=True, exclude_defaults=short, exclude_none=True
        )


def key(default: Any, help: str, unlisted: str = "", **checks: Any) -> Any:
    """A field and its description for a GM, which editors, forms, `voidmind new` and the manual
    show. A default of `...` makes it needed. Its choices, limits and default are told for it, but
    for the `unlisted` choices, with spaces between: codes of the rules that don't fit this key."""
    if unlisted:
        checks["json_schema_extra"] = {"x-unlisted": unlisted.split()}
    return Field(default, description=help, **checks)


@cache
def _fields_of(model: type[BaseModel]) -> dict[str, FieldInfo]:
    return {field.alias or name: field for name, field in model.model_fields.items()}


@cache
def _keys_of(model: type[BaseModel]) -> dict[str, str]:
    return {loose_key(key): key for key in _fields_of(model)}


def _unwrapped(annotation: Any) -> tuple[Any, tuple[Any, ...]]:
    """A type without its `| None`, and what it is annotated with."""
    origin, inner = get_origin(annotation), [*get_args(annotation)]
    if origin is Annotated:
        kind, marks = _unwrapped(inner[0])
        return kind, (*marks, *inner[1:])
    if origin in (Union, UnionType) and len(inner) == 2 and inner[1] is NoneType:
        return _unwrapped(inner[0])
    return annotation, ()


def _model_in(annotation: Any) -> type[Model] | None:
    kind = _unwrapped(annotation)[0]
    return kind if isinstance(kind, type) and issubclass(kind, Model) else None


@cache
def _lists_of(model: type[BaseModel]) -> dict[str, Any]:
    """The type of the items of each list. A point's coordinates are one value, not a list."""
    kinds = {key: _unwrapped(field.annotation)[0] for key, field in _fields_of(model).items()}
    items = {key: get_args(kind)[0] for key, kind in kinds.items() if get_origin(kind) is list}
    return {key: item for key, item in items.items() if _unwrapped(item)[0] is not float}


def own_key(model: type[Model], key: object) -> str | None:
    """A key as the model spells it, if it has that key."""
    return _keys_of(model).get(loose_key(key))


def holds_list(model: type[Model], key: str) -> bool:
    return key in _lists_of(model)


def model_under(model: type[Model], key: str) -> type[Model] | None:
    """The model of a key's value, or of each of its items."""
    return _model_in(_lists_of(model).get(key) or _fields_of(model)[key].annotation)


def model_of_items(model: type[Model] | None) -> type[Model] | None:
    """Where a model's shorthand is a list, as a unit's is of its groups: the model of an item."""
    return model and _model_in(_lists_of(model).get(model.shorthand))


def _stands_for_its_list(model: type[Model], data: Any) -> bool:
    if model.shorthand not in _lists_of(model):
        return False
    if isinstance(data, Mapping) and (item := model_of_items(model)):
        keys = set(map(loose_key, data))
        return keys.isdisjoint(_keys_of(model)) and not keys.isdisjoint(_keys_of(item))
    return isinstance(data, list)


def _is_a_name(annotation: Any) -> bool:
    """Whether text given for it is a name, or a list of them."""
    kind, marks = _unwrapped(annotation)
    if get_origin(kind) is list:
        return _is_a_name(get_args(kind)[0])
    if (model := _model_in(kind)) and model.shorthand:
        return _is_a_name(_fields_of(model)[model.shorthand].rebuild_annotation())
    return _NAME_AS_MEANT in marks


def _as_list(value: Any, item: Any) -> list[Any]:
    if not isinstance(value, Mapping) and _is_a_name(item):
        return names_in(value)
    if not isinstance(value, str):
        return [value]
    parts = items_in(value)
    if len(parts) > 1 and (inner := model_of_items(_model_in(item))):  # which takes commas too
        if not _differ_only_in_detail(inner, parts):
            raise ValueError(
                f"{shown(value)} could be one item or {len(parts)}. Give each item a line that "
                "starts with '- '."
            )
        return [value]
    return parts


def _differ_only_in_detail(model: type[Model], parts: list[str]) -> bool:
    """As "9 marines" and "1 marine with plasma" do, which are the parts of one unit."""
    kinds, details = set(), set()
    for part in parts:
        if not isinstance(read := model.from_text(_one_line(part)), dict):
            return False
        needed = [key for key, field in _fields_of(model).items() if field.is_required()]
        kinds.add(tuple(loose_key(read.pop(key, "")).removesuffix("s") for key in needed))
        details.add(str(read | {"count": None}))
    return len(kinds) == 1 and len(details) == len(parts)


def _is_left_out(value: Any, field: FieldInfo) -> bool:
    """An empty value is, unless it could have been meant as text."""
    if not isinstance(value, Doubtful) or not value.is_empty:
        return value is None
    marks = _unwrapped(annotation := field.rebuild_annotation())[1]
    if value == "null":  # as programs write it, for whatever is optional
        return _NAME_AS_MEANT not in marks or field.default is None
    return not (_is_a_name(annotation) or (value.spoils_story and _STORY_AS_MEANT in marks))


def respelt(model: type[BaseModel], data: Any, rulings: Iterable[str] = ()) -> Any:
    """A mapping with its keys as the model spells them, and without those that are empty."""
    if not isinstance(data, Mapping):
        return data
    known, found = _keys_of(model), {}
    for key, value in data.items():
        if (own := known.get(loose_key(key))) is None:
            place = (repr(str(key)[:MAX_NAME])[1:-1],)
            if loose_key(key) in map(loose_key, rulings):
                raise FieldError(place, "is a ruling. Put it under a top-level 'rulings:'.")
            hint = getattr(model, "hints", {}).get(plain_key(key))
            hint = hint or did_you_mean(plain_key(key), known.values(), 30)
            raise FieldError(place, f"isn't a known key. {hint}")
        if own in found:
            raise FieldError((own,), "is given twice, in different spellings.")
        found[own] = value
    fields = _fields_of(model)
    return {key: value for key, value in found.items() if not _is_left_out(value, fields[key])}


AnyModel = TypeVar("AnyModel", bound=Model)


def _version_error(model: type[Model], data: Any) -> Any:
    """A newer file is likely to have new keys too, and then its version is the cause to name."""
    if "version" not in model.model_fields or not isinstance(data, Mapping):
        return None
    try:
        model.model_validate({key: data[key] for key in data if loose_key(key) == "version"})
    except ValidationError as errors:
        return next((each for each in errors.errors() if each["loc"] == ("version",)), None)
    return None


def parse(model: type[AnyModel], data: Any) -> AnyModel:
    """Check data against a model, raising a `FieldError` for its first mistake."""
    rulings = model.model_fields.get("rulings")
    try:
        return model.model_validate(data, context=rulings and type(rulings.default).model_fields)
    except ValidationError as errors:
        error = _version_error(model, data) or errors.errors()[0]
    place, context, given = error["loc"], error.get("ctx", {}), error["input"]
    if isinstance(cause := context.get("error"), Exception):
        raise FieldError((*place, *getattr(cause, "place", ())), str(cause))
    if error["type"] == "missing":
        raise FieldError(place, "is missing. Add it.")
    kind = error["type"].removesuffix("_parsing").removesuffix("_type")
    wanted = _WANTED.get(f"string_{kind}" if isinstance(given, str) else kind) or _WANTED.get(kind)
    if wanted is None:
        raise FieldError(place, f"{error['msg']}.")
    tail = "" if error["type"].startswith(("too_", "string_too")) else f", not {shown(given)}"
    if kind == "string" and isinstance(given, dict | list):
        tail += ". Put quotes round text that holds a colon or starts with a bracket"
    raise FieldError(place, f"must {wanted.format(**context)}{tail}.")


_WANTED = {
    "int": "be a whole number",
    "int_from_float": "be a whole number",
    "float": "be a number",
    "bool": "be true or false",
    "string": "be text",
    "list": "be a list, with '- ' before each item or [ ] round them",
    "model": "be keys and values, such as 'name: value'",
    "dict": "be keys and values, such as 'name: value'",
    "greater_than": "be over {gt}",
    "greater_than_equal": "be at least {ge}",
    "less_than_equal": "be at most {le}",
    "literal_error": "be {expected}",
    "enum": "be {expected}",
    "too_long": "hold at most {max_length}, not {actual_length}",
    "too_short": "hold at least {min_length}",
    "string_too_long": "be at most {max_length} characters long",
    "string_too_short": "not be empty",
}


class _Choice:
    def __init__(self, codes: type[IntEnum], aliases: Mapping[str, IntEnum]) -> None:
        self.codes = codes
        self.aliases = {alias.replace("_", "-"): slug(code) for alias, code in aliases.items()}
        named = {member.name: member for member in codes} | dict(aliases)
        self._offered, self._hints = [*map(slug, codes), *self.aliases], dict[str, str]()
        self._options = {loose_key(name): member for name, member in named.items()}

    def offering(self, words: str, **hints: str) -> "_Choice":
        """For a key that only some choices fit. A mistake is answered with those `words`, which
        have spaces between them, or with its own hint."""
        narrowed = copy(self)
        narrowed._offered, narrowed._hints = words.split(), hints
        return narrowed

    def read(self, value: Any) -> IntEnum:
        if isinstance(value, self.codes):
            return value
        if isinstance(value, str) and loose_key(value) in self._options:
            return self._options[loose_key(value)]
        typed = shown(value).strip("'")
        hint = self._hints.get(plain_key(typed)) or did_you_mean(typed, self._offered, 30)
        raise ValueError(f"{shown(value)} isn't one of the choices. {hint}")

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> Any:
        listed = WithJsonSchema({"enum": list(map(slug, self.codes)), "x-aliases": self.aliases})
        written = PlainSerializer(slug, return_type=str)
        return handler.generate_schema(Annotated[Any, PlainValidator(self.read), written, listed])


@dataclass(frozen=True)
class AlsoText:
    """For `Annotated`: text that fits a pattern is a value too, once `read` has changed it."""

    pattern: str  # for editors, in lower case
    read: Callable[[Any], Any]

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> Any:
        return core_schema.no_info_before_validator_function(self.read, handler(source))

    def __get_pydantic_json_schema__(self, schema: Any, handler: Any) -> Any:
        return handler(schema) | {"x-text": self.pattern}


def choice(codes: type[IntEnum], **aliases: IntEnum) -> Any:
    """For `Annotated[Bearing, choice(Bearing, ahead=Bearing.FORE)]`, written as "fore"."""
    return _Choice(codes, aliases)


def given_or(given: Any, default: Any) -> Any:
    return default if given is None else given


def _one_line(text: str) -> str:
    if len(text := " ".join(text.split())) > MAX_PHRASE:
        raise ValueError(f"must be at most {MAX_PHRASE} characters long.")
    return text


def _printable(text: str) -> str:
    # Joining accents to letters can take quadratic time, and what is cut is too long anyway.
    text = unicodedata.normalize("NFC", " ".join(text.split())[: 4 * MAX_STORY])
    if any(unicodedata.category(each) in ("Cc", "Cs") for each in text):
        raise ValueError("holds a control character. Remove it.")
    return text


def _as_meant(text: Any) -> Any:
    if isinstance(text, Doubtful):
        raise ValueError(text.problem)
    return text


def _story_as_meant(text: Any) -> Any:
    return _as_meant(text) if isinstance(text, Doubtful) and text.spoils_story else text


_NAME_AS_MEANT, _STORY_AS_MEANT = BeforeValidator(_as_meant), BeforeValidator(_story_as_meant)
Name = Annotated[str, _NAME_AS_MEANT, AfterValidator(_printable), Field(max_length=MAX_NAME)]
Named = Annotated[Name, Field(min_length=1)]
Story = Annotated[str, _STORY_AS_MEANT, AfterValidator(_printable), Field(max_length=MAX_STORY)]


def _readable_version(version: int) -> int:
    if version > FORMAT_VERSION:
        raise ValueError(
            f"is {version}, but this Voidmind reads up to {FORMAT_VERSION}. Upgrade it."
        )
    return version


Version = Annotated[int, whole(1, 1_000_000), AfterValidator(_readable_version)]


FileName = Annotated[str, Field(min_length=1, max_length=MAX_PATH)]


def _without_library(name: str) -> str:
    """A piece is put in its place before the scenario is checked, if there is a library."""
    raise ValueError("needs a library to look in. Name one, as in 'libraries: [navy.yaml]'.")


class PieceFile(Model):
    """From a library. The scenario names it under 'libraries'."""

    use: Annotated[Named, AfterValidator(_without_library)] | None = key(
        None,
        "The name of a library's entry to copy, as in '{use: Agrippa}'. No other key is then "
        "needed, and any that is given replaces the entry's.",
    )


class ScenarioFile(Model):
    """The keys that every game's scenarios share. Each game adds `rulings` and its own."""

    version: Version = key(
        FORMAT_VERSION,
        "The version of the file format.",
        json_schema_extra={"maximum": FORMAT_VERSION},
    )
    game: str = key(..., "Which game this is a scenario of.")
    name: Name = key("", "Its name, for headings. If left out, the file's name.")
    story: Story = key("", "A line to set the scene.")
    puzzle: bool = key(False, "Whether it is listed as a puzzle.")
    libraries: list[FileName] = key(
        [],
        "The libraries that it takes things from by name. Each is a file beside it, such as "
        "'navy.yaml', or the name of one in your library folder.",
        max_length=MAX_LIBRARIES,
    )
