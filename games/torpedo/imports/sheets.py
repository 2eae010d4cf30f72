"""A spreadsheet's row that is typed as a Gothic ship's table of armament is printed."""

from ....scenarios.imports.battlescribe.selections import Profile
from ....scenarios.imports.section import Data, Remarks
from ....scenarios.imports.sheets.converter import RowValues
from .armaments import Armament, kind_named


def _is_as_printed(gun: Data) -> bool:
    """Any other may be one of the sheet's own weapons, and is read as a scenario's would be."""
    is_whole = gun.keys() - {"mount", "arcs"} == {"kind", "strength", "range"}
    return is_whole and bool(kind_named(gun["kind"]))


def restate(values: RowValues, remarks: Remarks) -> None:
    """Such a table gives arcs but no mounts, and has the torpedoes among the guns."""
    guns = values.get(("guns",), ())
    if not (all(map(_is_as_printed, guns)) and any("arcs" in each for each in guns)):
        return
    armament = Armament(remarks)
    for gun in guns:
        stats = {"range": gun["range"], "firepower": gun["strength"]}
        stats["arc"] = "/".join(gun.get("arcs", ()))
        name = " ".join(gun[key] for key in ("mount", "kind") if key in gun)
        armament.add(Profile(name, "Armament", stats))
    del values["guns",]
    is_defence = str(values.get(("like",))).lower().startswith("defen")
    for key, value in armament.as_data(is_defence).items():
        values.setdefault((key,), value)
