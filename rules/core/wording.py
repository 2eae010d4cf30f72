"""Small turns of phrase that every game's narration shares."""

from collections.abc import Iterable, Sequence


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def possessive(name: str) -> str:
    return f"{name}'" if name.endswith("s") else f"{name}'s"


def told_apart(labels: Sequence[str]) -> list[str]:
    """Labels that several share are numbered, as in "prow lance 2"."""
    return [
        f"{label} {labels[: place + 1].count(label)}" if labels.count(label) > 1 else label
        for place, label in enumerate(labels)
    ]


def in_words(items: Iterable[str]) -> str:
    """Such as "fore, port and aft"."""
    *most, last = [*items] or [""]
    return f"{', '.join(most)} and {last}" if most else last
