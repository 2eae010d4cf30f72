"""Boarding actions in a library: profiles, weapons, special rules and units."""

from ....scenarios.plugins.library_kit import Data, LibraryKit, PieceKind, keys_beyond
from ....scenarios.schema.model import PieceFile
from .schema import GroupFile, UnitFile
from .stock import stock_melee_weapons, stock_profiles, stock_special_rules, stock_weapons

_DECK = "+vv+--+\n|.  . |\n+     +\n|.  . |\n+^^+--+\n"
_RULINGS = {"blips": False, "deployment_distance": 0}


def _with_unit(unit: Data) -> Data:
    armies = {"attacker": {"units": [unit]}, "defender": {"units": ["1 trooper"]}}
    return {"deck": _DECK, "rulings": _RULINGS} | armies


_LASTING = "name", "models", "rules", "move", "scout", "deep_strike"
LIBRARY = LibraryKit(
    forces=_with_unit({"models": "1 marine"}),
    catalogues=(stock_profiles(), stock_weapons(), stock_melee_weapons(), stock_special_rules()),
    references={
        "profile": ("profiles",),
        "weapons": ("weapons", "melee_weapons", "special_rules"),
        "alternative": ("weapons",),
        "melee": ("melee_weapons",),
        "grenades": ("melee_weapons",),
        "rules": ("special_rules",),
    },
    pieces=(PieceKind("units", "unit", UnitFile, UnitFile, _with_unit, ("attacker", "units", 0)),),
    passing={
        UnitFile: keys_beyond(UnitFile, PieceFile, *_LASTING),
        GroupFile: ("left", "wounds_taken", "strikers"),
    },
)
