"""Small turns of phrase that every game's narration shares."""

from collections.abc import Iterable, Mapping, Sequence
from enum import IntEnum


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def counted_dice(count: int) -> str:
    return counted(count, "die", "dice")


def with_article(noun: str) -> str:
    takes_an = noun[:1].lower() in "aeiou" and not noun.lower().startswith("unit")
    return f"{'an' if takes_an else 'a'} {noun}"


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


def spoken(member: IntEnum) -> str:
    """LIGHT_CRUISER as "light cruiser"."""
    return member.name.lower().replace("_", " ")


def those_true(facts: Mapping[str, object]) -> list[str]:
    """The texts whose conditions hold."""
    return [text for text, holds in facts.items() if holds]


def with_facts(name: str, facts: Mapping[str, object]) -> str:
    """Such as "Razor (crippled, on fire)", or the name alone if none holds."""
    told = ", ".join(those_true(facts))
    return f"{name} ({told})" if told else name
