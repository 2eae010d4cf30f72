"""Void combat in a library: classes, weapons, special rules, ships and officers."""

from typing import Any

from ....rules.core.action_space import slug
from ....scenarios.plugins.library_kit import Data, LibraryKit, PieceKind, keys_beyond
from ....scenarios.schema.model import own_key
from .definition_schema import FittedFile
from .schema import AllyFile, NpcFile, OfficerFile, PlayersFile, ShipFile, WeaponFile
from .stock import CLASSES, SPECIAL_RULES, WEAPONS


class _AnyShipFile(PlayersFile, NpcFile):
    """A ship that may be given to either side."""


def _with_ship(ship: Data) -> Data:
    """As the players' ship, without what only another can have, such as spare shots."""
    own = {key: each for key, each in ship.items() if own_key(PlayersFile, key)}
    if "weapons" in own:
        own["weapons"] = [
            each | {"shots": None} if isinstance(each, dict) else each for each in own["weapons"]
        ]
    return {"players": own, "npc": [{"name": "The other ship", "class": "frigate"}]}


def _with_officer(officer: Data) -> Data:
    return _with_ship({"class": "frigate", "officers": [officer]})


def _whole_name(entry: Any) -> str:
    """Such as "Broadside cannon", which has been read as a mount and a kind."""
    mount = entry.mount if isinstance(entry, FittedFile) else None
    return "" if mount is None else f"{slug(mount)} {entry.kind}"


_OF_THE_PLAYERS = "crew", "officers"
_OF_ONE_SIDE = *_OF_THE_PLAYERS, *keys_beyond(NpcFile, AllyFile)
LIBRARY = LibraryKit(
    forces=_with_ship({"class": "frigate"}),
    catalogues=(CLASSES, WEAPONS, SPECIAL_RULES),
    references={
        "class": ("classes",),
        "kind": ("weapons",),
        "prow": ("weapons",),
        "special": ("special_rules",),
    },
    pieces=(
        PieceKind(
            "officers",
            "officer",
            OfficerFile,
            OfficerFile,
            _with_officer,
            ("players", "officers", 0),
        ),
        PieceKind("ships", "ship", _AnyShipFile, ShipFile, _with_ship, ("players",), _OF_ONE_SIDE),
    ),
    passing={
        ShipFile: ("hull_left", "shields_left"),
        WeaponFile: keys_beyond(WeaponFile, FittedFile),
        **{m: keys_beyond(m, ShipFile, *_OF_THE_PLAYERS) for m in (PlayersFile, AllyFile, NpcFile)},
    },
    whole_name=_whole_name,
)
