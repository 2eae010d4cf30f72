"""What each game's levers are built from."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from .levers import Change, Origin


def put(path: str, value: Any) -> str:
    """The setting that gives a path this value, or removes it if the value is None."""
    return f"{path}={'' if value is None else _typed(value)}"


def puts(path: str, **values: Any) -> list[str]:
    return [put(f"{path}.{key}", value) for key, value in values.items()]


def append(path: str, item: Any) -> str:
    return f"{path}+={_typed(item)}"


def _typed(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def change(text: str, *settings: str) -> Change:
    return Change(text, settings)


def listed(make: Callable[[Any, int], Iterable[Change]]) -> Callable[[Any, int], list[Change]]:
    """Lets a lever yield freely: a change with no settings, or a text seen before, is dropped."""

    def lever(scenario: Any, side: int) -> list[Change]:
        found: dict[str, Change] = {}
        for each in make(scenario, side):
            if each.settings:
                found.setdefault(each.text, each)
        return list(found.values())

    return lever


def neighbours(ladder: Sequence[Any], item: Any) -> list[Any]:
    """The rungs just below and just above an item, if it is on the ladder."""
    if item not in ladder:
        return []
    at = ladder.index(item)
    return [ladder[place] for place in (at - 1, at + 1) if 0 <= place < len(ladder)]


def ends(items: Sequence[Any], size: Callable[[Any], Any]) -> list[Any]:
    """The largest and the smallest, which give a large and a small version of each change."""
    ranked = sorted(items, key=size, reverse=True)
    return ranked[:1] + ranked[1:][-1:]


def is_mentioned(name: str, data: Any) -> bool:
    """Whether plain data refers to a name, other than by giving it."""
    return any(name.casefold() == text.casefold() for text in _texts(data))


def _texts(data: Any) -> Iterator[str]:
    if isinstance(data, dict):
        data = [value for key, value in data.items() if key not in ("name", "class")]
    if isinstance(data, list):
        for item in data:
            yield from _texts(item)
    elif isinstance(data, str):
        yield data


def a(noun: str) -> str:
    return f"{'an' if noun[:1].lower() in 'aeiou' else 'a'} {noun}"


def raise_or_lower(step: float) -> str:
    return "raise" if step > 0 else "lower"


def origins(author: str = "", base_game: str = "") -> dict[str, Origin]:
    """From the rulings' names, with spaces between."""
    stated = dict.fromkeys(author.split(), Origin.AUTHOR)
    return stated | dict.fromkeys(base_game.split(), Origin.BASE_GAME)
