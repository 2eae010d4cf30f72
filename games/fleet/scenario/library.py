"""Fleet action in a library: unit types, Tactics, officers and whole fleets."""

from typing import Any

from ....scenarios.plugins.library_kit import Data, LibraryKit, PieceKind, keys_beyond
from ..rules.codes import Condition, Element
from .menus import TYPES
from .schema import (
    CharacterFile,
    CommanderFile,
    ElementFile,
    FleetFile,
    MemberFile,
    StackFile,
    StaffFile,
    TacticFile,
)

_FLAGSHIP = {"flagship": "heavy", "element": "wing2"}


def with_flag_officer(fleet: Data) -> Data:
    """A side needs one. A library's fleet doesn't, as it may be a part of a Combined Fleet."""
    is_led = any("flag_officer" in each for each in (fleet, *fleet.get("fleets", ())))
    return fleet if is_led else fleet | {"flag_officer": _FLAGSHIP}


def _with_fleet(fleet: Data) -> Data:
    return {"blue": with_flag_officer(fleet), "red": with_flag_officer({})}


def _with_officer(officer: Data) -> Data:
    return _with_fleet({"flag_officer": _FLAGSHIP | officer})


def _with_tactic(tactic: Data) -> Data:
    return _with_fleet({}) | {"tactics": [tactic]}


def _restored(entry: Any) -> Any:
    """Overrun units are gone. An officer who was lost has no element, and needs one."""
    if isinstance(entry, CommanderFile) and entry.element is None:
        return entry.model_copy(update={"element": Element.WING2})
    lists = {key: getattr(entry, key) for key in ("units", "reserve") if hasattr(entry, key)}
    left = {
        k: [s for s in stacks if s.condition != Condition.OVERRUN] for k, stacks in lists.items()
    }
    return entry.model_copy(update=left)


_OFFICER = "blue", "flag_officer"
LIBRARY = LibraryKit(
    forces=_with_fleet({}),
    catalogues=(TYPES,),
    references={"type": ("unit_types",), "flagship": ("unit_types",)},
    pieces=(
        PieceKind("tactics", "Tactic", TacticFile, TacticFile, _with_tactic, ("tactics", 0)),
        PieceKind(
            "officers",
            "officer",
            CommanderFile,
            CharacterFile,
            _with_officer,
            _OFFICER,
            [*_FLAGSHIP],
        ),
        PieceKind("fleets", "fleet", FleetFile, MemberFile, _with_fleet, ("blue",)),
    ),
    passing={
        FleetFile: keys_beyond(FleetFile, MemberFile, "fleets"),
        ElementFile: [key for key in ElementFile.model_fields if key != "units"],
        StackFile: ("condition", "melee", "moved", "captured"),
        CommanderFile: keys_beyond(CommanderFile, CharacterFile, *_FLAGSHIP),
        StaffFile: ("duties",),
    },
    restored=_restored,
)
