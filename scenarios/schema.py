"""What every game's scenario schema is built from."""

import unicodedata
from collections.abc import Mapping, Sequence
from enum import IntEnum
from typing import Annotated, Any, TypeVar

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

from ..rules.core.action_space import slug
from ..rules.core.errors import did_you_mean
from .documents import Fault, Place
from .spelling import plain_key

FORMAT_VERSION = 1
MAX_NAME = 60
MAX_STORY = 2000


class Model(BaseModel):
    """A mapping whose keys are forgiving of case and spelling, but never ignored."""

    model_config = ConfigDict(
        extra="forbid", frozen=True, populate_by_name=True, coerce_numbers_to_str=True,
        allow_inf_nan=False, defer_build=True,
    )  # fmt: skip

    @classmethod
    def from_text(cls, text: str) -> Any:
        """What plain text stands for, where the model has a shorthand."""
        return text

    @model_validator(mode="before")
    @classmethod
    def _read_keys(cls, data: Any, info: ValidationInfo) -> Any:
        data = cls.from_text(data) if isinstance(data, str) else data
        if not isinstance(data, Mapping):
            return data
        spelt = (field.alias or name for name, field in cls.model_fields.items())
        known = {plain_key(each): each for each in spelt}
        found: dict[str, Any] = {}
        for key, value in data.items():
            if (plain := plain_key(key)) not in known:
                shown = repr(str(key)[:MAX_NAME])[1:-1]
                if plain in map(plain_key, info.context or ()):
                    raise Fault((shown,), "is a ruling. Put it under a top-level 'rulings:'.")
                raise Fault(
                    (shown,), f"isn't a known key. {did_you_mean(plain, known.values(), 30)}"
                )
            if plain in found:
                raise Fault((plain,), "is given twice, in different spellings.")
            found[plain] = value
        return {known[key]: value for key, value in found.items() if value is not None}

    def as_data(self, short: bool = True) -> dict[str, Any]:
        """Plain data that reads back as this model; if `short`, without its defaults."""
        return self.model_dump(
            mode="json", by_alias=True, exclude_defaults=short, exclude_none=True
        )


AnyModel = TypeVar("AnyModel", bound=Model)


def parse(model: type[AnyModel], data: Any) -> AnyModel:
    """Check data against a model, raising a `Fault` for its first mistake."""
    rulings = model.model_fields.get("rulings")
    try:
        return model.model_validate(data, context=rulings and type(rulings.default).model_fields)
    except ValidationError as errors:
        error = errors.errors()[0]
    place, context, given = error["loc"], error.get("ctx", {}), error["input"]
    if isinstance(cause := context.get("error"), Exception):
        raise Fault((*place, *getattr(cause, "place", ())), str(cause))
    if error["type"] == "missing":
        raise Fault(place, "is missing. Add it.")
    kind = error["type"].removesuffix("_parsing").removesuffix("_type")
    wanted = _WANTED.get(f"string_{kind}" if isinstance(given, str) else kind) or _WANTED.get(kind)
    if wanted is None:
        raise Fault(place, f"{error['msg']}.")
    shown = {dict: "keys and values", list: "a list"}.get(type(given)) or repr(given)[:MAX_NAME]
    tail = "" if error["type"].startswith(("too_", "string_too")) else f", not {shown}"
    raise Fault(place, f"must {wanted.format(**context)}{tail}.")


_WANTED = {
    "int": "be a whole number",
    "int_from_float": "be a whole number",
    "float": "be a number",
    "bool": "be true or false",
    "string": "be text",
    "list": "be a list, with '- ' before each item or [ ] round them",
    "model": "be keys and values, such as 'name: value'",
    "dict": "be keys and values, such as 'name: value'",
    "too_long": "hold at most {max_length}, not {actual_length}",
    "too_short": "hold at least {min_length}",
    "string_too_long": "be at most {max_length} characters long",
    "string_too_short": "not be empty",
}


def whole(low: int, high: int, hint: str = "") -> Any:
    """For `Annotated[int, whole(1, 99)]`."""

    def read(value: Any) -> Any:
        try:
            number = float(str(value).replace("−", "-").removesuffix("+"))
        except ValueError:
            number = None
        if number is None or not number.is_integer() or not low <= number <= high:
            wanted = f"must be a whole number from {low} to {high}, not {_shown(value)}."
            raise ValueError(f"{wanted} {hint}".strip())
        return int(number)

    return BeforeValidator(read, json_schema_input_type=Annotated[int, Field(ge=low, le=high)])


def _shown(value: Any) -> str:
    return repr(value)[:MAX_NAME] if not str(value).lstrip("-").isdigit() else str(value)[:MAX_NAME]


class _Choice:
    def __init__(self, codes: type[IntEnum], aliases: Mapping[str, IntEnum]) -> None:
        self.codes, self.aliases = codes, aliases

    def read(self, value: Any) -> IntEnum:
        if isinstance(value, self.codes):
            return value
        options = {plain_key(member.name): member for member in self.codes} | dict(self.aliases)
        if isinstance(value, str) and plain_key(value) in options:
            return options[plain_key(value)]
        hint = did_you_mean(value, (option.replace("_", "-") for option in options), 30)
        raise ValueError(f"{_shown(value)} isn't one of the choices. {hint}")

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> Any:
        listed = WithJsonSchema({"enum": [slug(member) for member in self.codes]})
        written = PlainSerializer(slug, return_type=str)
        return handler.generate_schema(Annotated[Any, PlainValidator(self.read), written, listed])


def choice(codes: type[IntEnum], **aliases: IntEnum) -> Any:
    """For `Annotated[Bearing, choice(Bearing, ahead=Bearing.FORE)]`, written as "fore"."""
    return _Choice(codes, aliases)


def ruling(default: Any, description: str) -> Any:
    """A field of a game's rulings. `voidmind new` prints the description beside it."""
    return Field(default, description=description)


def given_or(given: Any, default: Any) -> Any:
    return default if given is None else given


def _printable(text: str) -> str:
    text = unicodedata.normalize("NFC", " ".join(text.split()))
    if any(unicodedata.category(each) in ("Cc", "Cs") for each in text):
        raise ValueError("holds a control character. Remove it.")
    return text


Name = Annotated[str, AfterValidator(_printable), Field(max_length=MAX_NAME)]
Story = Annotated[str, AfterValidator(_printable), Field(max_length=MAX_STORY)]


def _in_hundredths(share: float) -> float:
    if not 0 <= share <= 1 or abs(share * 100 - round(share * 100)) > 1e-9:
        raise ValueError(f"must be from 0 to 1, in steps of 0.01, not {share}.")
    return share


Share = Annotated[float, AfterValidator(_in_hundredths)]


def _readable_version(version: int) -> int:
    if version > FORMAT_VERSION:
        raise ValueError(
            f"is {version}, but this Voidmind reads up to {FORMAT_VERSION}. Upgrade it."
        )
    return version


Version = Annotated[int, whole(1, 1_000_000), AfterValidator(_readable_version)]


class ScenarioFile(Model):
    """The keys that every game's scenarios share. Each game adds `rulings` and its own."""

    version: Version = FORMAT_VERSION
    game: str
    name: Name = ""
    story: Story = ""
    puzzle: bool = False


def find_name(name: str, names: Sequence[str], place: Place, what: str) -> int:
    """Where a name stands among `names`, whatever its case. Empty names can't be found."""
    for index, each in enumerate(names):
        if each and each.casefold() == name.casefold():
            return index
    raise Fault(place, f"{name!r} isn't {what}. {did_you_mean(name, filter(None, names))}".strip())


def require_distinct(named: Sequence[tuple[Place, str]]) -> None:
    seen: set[str] = set()
    for place, name in named:
        if name.casefold() in seen:
            raise Fault((*place, "name"), f"{name!r} is used twice. Give each its own name.")
        seen.add(name.casefold())
