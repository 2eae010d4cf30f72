"""A spreadsheet's row that is typed as Rogue Trader's ship sheet is filled in."""

import re

from ....scenarios.imports.foundry.starship import CREW_RATINGS
from ....scenarios.imports.section import Remarks
from ....scenarios.imports.sheets.converter import RowValues
from ....scenarios.imports.sheets.records import CellText

_CREW = re.compile(rf"(?i)({'|'.join(CREW_RATINGS)})(?: crew)?(?: ?\(?(\d+)%?\)?)?")


def restate(values: RowValues, remarks: Remarks) -> None:
    """A crew is "Crack", or "Crack (40)"."""
    if found := _CREW.fullmatch(text := values.get(("crew",), "")):
        values["crew",] = CellText.of(found[2] or CREW_RATINGS[found[1].lower()], text.cell)
