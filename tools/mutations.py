"""Seeded changes to files: to their data, with some knowledge of it, and to their bytes."""

import copy
import re
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Any

Slot = tuple[Any, Any]  # a mapping or a list, and a key in it

ODD_NUMBERS = 0, -1, 1, 2, 7, 100, 127, 128, 255, 256, 32768, 2**31, -(2**63) - 1, 10**400, 0.5
ODD_VALUES = (
    *ODD_NUMBERS, None, True, False, "", " ", "No", "-", "4+", "30 cm", '6"', "45%", "1e999", "nan",
    "\ud800", "\x1b", "é" * 60, "a: b, #c", "{0}<&>", "𝔘", float("inf"), float("nan"), [], {}, [[]],
    [None], {"": None},
)  # fmt: skip
ODD_BYTES = (
    *(each.encode() for each in "\0\t\r\n :,-#&*!|>%@`'\"\\{}[]?é\u2028\ufeff"),
    b"\xff", b"\x81", b"&a ", b"*a", b"<<: ", b"\n---\n", b"!!set ", b"9" * 30, b"\\u", b"null",
)  # fmt: skip


def slots(data: Any) -> Iterator[Slot]:
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        yield data, key
        if isinstance(value, dict | list):
            yield from slots(value)


def mutate_data(data: Any, random: Random) -> None:
    """One change that knows nothing of what the data means."""
    if not (found := list(slots(data))):
        return
    holder, key = random.choice(found)
    value, lot = holder[key], random.random()
    if lot < 0.2:
        del holder[key]
    elif lot < 0.4:
        holder[key] = copy.deepcopy(random.choice(ODD_VALUES))
    elif isinstance(value, bool):
        holder[key] = not value
    elif isinstance(value, int | float) and abs(value) < 1e9:
        holder[key] = random.choice([value + 1, value - 1, 2 * value, *ODD_NUMBERS[:8]])
    elif isinstance(value, list) and value:
        value += copy.deepcopy(random.choices(value, k=random.choice([1, 1, 2, 9])))
        random.shuffle(value)
    else:
        alike = [other[each] for other, each in found if type(other[each]) is type(value)]
        holder[key] = copy.deepcopy(random.choice(alike))


def mutate_bytes(raw: bytes, random: Random) -> bytes:
    at, lot = random.randrange(len(raw) + 1), random.random()
    end = at + random.choice([1, 1, 2, 5, 40])
    if lot < 0.1:
        return raw[:at]
    if lot < 0.25:
        return raw[:at] + raw[end:]
    if lot < 0.35:
        return raw[:at] + raw[at:end] * random.choice([2, 3, 50]) + raw[end:]
    if lot < 0.55:
        lines = raw.splitlines(keepends=True) or [b""]
        moved = lines.pop(at % len(lines)) if lot < 0.5 else lines[at % len(lines)]
        lines.insert(random.randrange(len(lines) + 1), moved)
        return b"".join(lines)
    if lot < 0.75 and (digits := list(re.finditer(rb"[0-9]", raw))):
        at = random.choice(digits).start()
        return raw[:at] + str(random.randrange(12)).encode() + raw[at + 1 :]
    return raw[:at] + random.choice(ODD_BYTES) + raw[at + random.randrange(2) :]


def written(path: Path, text: str, random: Random, damage: int = 0) -> Path:
    raw = text.encode(errors="backslashreplace")
    for _ in range(damage):
        raw = mutate_bytes(raw, random)
    path.write_bytes(raw)
    return path


def mutate_grid(text: str, random: Random) -> str:
    """Mostly a mark that belongs where it lands, so that many of the results are decks."""
    rows = [list(line) for line in text.splitlines()] or [[]]
    y = random.randrange(len(rows))
    x, lot = random.randrange(len(rows[y]) + 1), random.random()
    if lot < 0.05:
        rows[y : y + 2] = copy.deepcopy(rows[y : y + 2] * random.choice([0, 2]))
    elif lot < 0.15:
        rows[y][x : x + random.randrange(2)] = random.choice("+-|Dv^<\t─ßR. ")
    elif y % 2 == 0:
        x -= x % 3
        rows[y][x + 1 : x + 3] = random.choice(["--", "  ", "DD", "vv"])
    else:
        rows[y][x : x + 1] = random.choice("..  %%=~XXCEMSHTVWR" if x % 3 else "| D")
    return "".join("".join(row) + "\n" for row in rows)


class Shapes:
    """Values that fit a game's JSON Schema, to make files that get past it to the later checks."""

    def __init__(self, schema: dict[str, Any], random: Random) -> None:
        self.schema, self.random = schema, random
        self.words: dict[str, list[str]] = {}

    def learn(self, data: Any) -> None:
        """Names, squares and dice can't be guessed, so they are taken from files, by key."""
        for holder, key in slots(data):
            values = holder[key] if isinstance(holder[key], list) else [holder[key]]
            texts = [each for each in values if isinstance(each, str) and isinstance(key, str)]
            self.words.setdefault(key, []).extend(texts)

    def _plain(self, field: dict[str, Any]) -> dict[str, Any]:
        field = field["anyOf"][0] if "anyOf" in field else field
        return self.schema["$defs"][field["$ref"].split("/")[-1]] if "$ref" in field else field

    def value(self, field: dict[str, Any], key: str = "") -> Any:
        field, random = self._plain(field), self.random
        if "enum" in field:
            return random.choice(field["enum"])
        if "properties" in field:
            return {
                name: self.value(each, name)
                for name, each in field["properties"].items()
                if name in field.get("required", ()) or random.random() < 0.25
            }
        if "maximum" in field:
            low, high = field["minimum"], field["maximum"]
            between = low + random.random() * (high - low)
            between = round(between) if field["type"] == "integer" else round(between, 2)
            return random.choice([low, high, between, min(high, max(low, random.randint(0, 3)))])
        if "items" in field:
            count = random.choice([1, 1, 2, min(12, field.get("maxItems", 3))])
            count = max(count, field.get("minItems", 0))
            return [self.value(field["items"], key) for _ in range(count)]
        if field.get("type") == "string":
            lenders = key if random.random() < 0.6 and self.words.get(key) else "name"
            return random.choice(self.words.get(lenders) or ["A1"])
        return random.random() < 0.5 if field.get("type") == "boolean" else {}

    def _mappings(self, data: Any, field: dict[str, Any]) -> Iterator[tuple[Any, dict[str, Any]]]:
        field = self._plain(field)
        if isinstance(data, dict) and "properties" in field:
            yield data, field["properties"]
            for key in data:
                yield from self._mappings(data[key], field["properties"].get(key, {}))
        elif isinstance(data, list) and "items" in field:
            for each in data:
                yield from self._mappings(each, field["items"])

    def mutate(self, data: Any, within: str | None = None) -> None:
        """Give one key a new value, anywhere or `within` one of the top keys."""
        part, field = data, self.schema
        if within in field["properties"] and isinstance(data.setdefault(within, {}), dict):
            part, field = data[within], field["properties"][within]
        mapping, fields = self.random.choice(list(self._mappings(part, field)))
        key = self.random.choice([each for each in fields if each not in ("game", "version")])
        mapping[key] = self.value(fields[key], key)
