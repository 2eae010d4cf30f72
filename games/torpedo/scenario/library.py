"""The torpedo run in a library: classes, weapons, special rules and ships."""

from ....scenarios.plugins.library_kit import Data, LibraryKit, PieceKind
from .classes import CLASSES, SPECIAL_RULES, WEAPONS, all_round
from .schema import ShipFile
from .ships import STATUS


def _with_ship(ship: Data) -> Data:
    return {"blue": [ship], "red": ["cruiser"]}


LIBRARY = LibraryKit(
    forces=_with_ship({"class": "cruiser"}),
    catalogues=(CLASSES, WEAPONS, SPECIAL_RULES),
    references={"class": ("classes",), "kind": ("weapons",), "special": ("special_rules",)},
    pieces=(PieceKind("ships", "ship", ShipFile, ShipFile, _with_ship, ("blue", 0)),),
    passing={ShipFile: (*STATUS, "squadron")},
    samples={"classes": lambda name: {"class": name}},
    prepared=lambda catalogue, entry: all_round(entry) if catalogue is CLASSES else entry,
)
