"""Void dancing in a library: classes, weapons, qualities, components, ships and officers."""

from ....scenarios.plugins.library_kit import Data, LibraryKit, PieceKind, keys_beyond
from .crews import OfficerFile
from .hulls import CLASSES, COMPONENTS, HullStats
from .outfits import started
from .schema import ShipFile
from .weapons import QUALITIES, WEAPONS


def _with_ship(ship: Data) -> Data:
    return {"players": [ship], "npc": [{"name": "The other ship", "class": "raider"}]}


def _with_officer(officer: Data) -> Data:
    return _with_ship({"class": "frigate", "officers": [officer]})


_LASTING = "name", "ship_class", "crew", "skills", "officers", "actions", "max_morale", "prow"
_OFFICER = "players", 0, "officers", 0
LIBRARY = LibraryKit(
    forces=_with_ship({"class": "frigate"}),
    catalogues=(CLASSES, WEAPONS, QUALITIES, COMPONENTS),
    references={
        "class": ("classes",),
        "kind": ("weapons",),
        "prow": ("weapons",),
        "qualities": ("qualities",),
        "components": ("components",),
    },
    pieces=(
        PieceKind("officers", "officer", OfficerFile, OfficerFile, _with_officer, _OFFICER),
        PieceKind("ships", "ship", ShipFile, ShipFile, _with_ship, ("players", 0)),
    ),
    passing={ShipFile: keys_beyond(ShipFile, HullStats, *_LASTING)},
    samples={"classes": lambda name: {"class": name}},
    prepared=started,
)
