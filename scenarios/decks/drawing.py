"""A deck's map, with lettered columns and numbered rows."""

from collections.abc import Mapping
from types import MappingProxyType

from .deck import Deck
from .grid import grid_lines, parse_grid
from .plan import ROOM_LETTERS, ROOM_NAMES, Border, Square, column_name

LEGEND = (
    ". floor   % cover   = narrow   ~ damaged   X destroyed   D door   vv ^^ entrance",
    "   ".join(f"{ROOM_LETTERS[kind]} {ROOM_NAMES[kind]}" for kind in list(ROOM_LETTERS)[:5]),
    "   ".join(f"{ROOM_LETTERS[kind]} {ROOM_NAMES[kind]}" for kind in list(ROOM_LETTERS)[5:]),
)


def draw_deck(
    deck: Deck,
    marks: Mapping[Square, str] = MappingProxyType({}),
    doors: Mapping[Border, str] = MappingProxyType({}),
) -> str:
    """The map. `marks` of up to two characters replace squares, and one replaces a door."""
    if any(len(mark) > 2 for mark in marks.values()) or any(len(d) != 1 for d in doors.values()):
        raise ValueError("A square's mark is at most two characters, and a door's is one.")
    letters = "    " + "".join(column_name(x).ljust(3) for x in range(deck.width)).rstrip()
    lines = [
        f"{row // 2 + 1:>2} {line} {row // 2 + 1}" if row % 2 else f"   {line}"
        for row, line in enumerate(grid_lines(parse_grid(deck.text), marks, doors))
    ]
    return "\n".join((letters, *lines, letters))
