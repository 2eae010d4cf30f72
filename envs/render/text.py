"""What every game's text picture is drawn with."""

import textwrap
from collections.abc import Iterable

from ...rules.core import Position
from ...rules.missions.secrets import without_traps
from ...rules.missions.standing import standing
from ...scenarios import game_entry

WIDTH = 100
_BAR = 15  # the longest track that is drawn a point at a time


def wrap(text: str, first: str = "", rest: str = "", width: int = WIDTH) -> list[str]:
    return textwrap.wrap(
        text, width, initial_indent=first, subsequent_indent=rest, break_on_hyphens=False
    )


def listed(label: str, items: Iterable[str], width: int = WIDTH) -> list[str]:
    """Items after a label, breaking lines between items where they fit."""
    lines: list[str] = []
    for item in items:
        if lines and len(f"{label}{lines[-1]}; {item}") <= width:
            lines[-1] += f"; {item}"
        else:
            lines.append(item)
    blank = " " * len(label)
    return [
        row
        for n, line in enumerate(lines)
        for row in wrap(line, blank if n else label, blank, width)
    ]


def gauge(label: str, amount: int, most: int) -> str:
    length = min(most, _BAR)
    filled = -(-min(amount, most) * length // most) if most else 0
    return f"{label} {amount:>2}/{most:<2} {'#' * filled + '.' * (length - filled):<{_BAR}}"


def joined(sections: Iterable[list[str]]) -> str:
    """With a blank line between sections."""
    return "\n\n".join("\n".join(line.rstrip() for line in lines) for lines in sections)


def text_picture(position: Position, viewer: int | None) -> str:
    """The game's own, and then any mission."""
    shown = position if viewer is None else without_traps(position, viewer)
    own, mission = game_entry(position.rules.name).picture(shown, viewer), []
    for label, lines in standing(position, viewer).items():
        mission += [f"{label}:", *(row for line in lines for row in wrap(line, "  - ", "    "))]
    return "\n".join([own.rstrip("\n"), "", *mission]) if mission else own
