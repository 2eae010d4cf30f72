"""A spreadsheet's row that is typed as an army list is printed."""

import re

from ....scenarios.imports.section import Remarks
from ....scenarios.imports.sheets.converter import RowValues, goes_by
from ....scenarios.imports.sheets.records import CellText
from ..scenario.stock import stock_weapons
from .stat_lines import OF_A_MODEL, unbracketed
from .wargear import BLADES

_GUNS = {
    "las ?(gun|rifle)|auto ?gun": "light rifle",
    "bolter|bolt ?gun": "heavy rifle",
    "storm ?bolter": "twin rifle",
    "twin linked (bolter|bolt ?gun)": "linked rifle",
    "heavy bolter": "machine gun",
    "las ?cannon": "cannon",
    "assault cannon": "rotary cannon",
    "plasma ?gun": "plasma",
    "melta ?gun": "melta",
    "missile launcher": "missile",
}
_BLADES = {pattern: each["like"] for pattern, each in BLADES.items() if each.keys() == {"like"}}
STAND_INS = _GUNS | {"bolt ?pistol": "pistol"} | _BLADES


def restate(values: RowValues, remarks: Remarks) -> None:
    _without_spare_pistols(values, remarks)
    for key in OF_A_MODEL:
        text = values.get((key,), "")
        if found := re.fullmatch(r"(\d{1,3}) ?\((\d{1,3})\)", text):
            value = unbracketed(key, text, [int(each) for each in found.groups()])
            values[key,] = CellText.of(value, text.cell)
            remarks.note(f"{key.upper()} '{text}' became {value}")


def _without_spare_pistols(values: RowValues, remarks: Remarks) -> None:
    """An army list's pistol is fired instead of a rifle, but a model here fires all its guns."""
    names = [each for each in values.get(("weapons",), ()) if isinstance(each, str)]
    pistols = [each for each in names if re.search(r"(?i)\w ?pistol", each)]
    others = [each for each in names if "pistol" not in each.lower()]
    if any(stock_weapons().is_stock(each) or goes_by(each, "|".join(_GUNS)) for each in others):
        for each in pistols:
            values["weapons",].remove(each)
            remarks.leave_out(each, "a model here fires all its guns at once")
