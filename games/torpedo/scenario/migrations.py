"""Torpedo run scenarios of earlier format versions."""

from ....scenarios.files.documents import FieldError
from ....scenarios.schema.migrations import Warn, with_former_defaults
from ....scenarios.schema.model import parse
from .classes import CLASSES, listed_ships
from .designs import ClassFile
from .schema import TorpedoFile

_FORMER_CRUISER = {
    "name": "cruiser",
    "turrets": 3,
    "guns": ["port battery 6@30", "starboard battery 6@30"],
}
_LEFT_OUT = (
    "boarders_spare_friends", "criticals_stack", "criticals_kill_escorts", "both_sides_repair",
    "blazing_hulks", "blast_markers", "target_priority", "retros_turn_freely", "ramming",
    "boarding_actions", "disengaging", "command_modifiers", "brace_once_per_attacker",
)  # fmt: skip
FORMER_RULINGS = dict.fromkeys(_LEFT_OUT, False) | {
    "steer_at_launch": True,
    "aimed_launches": False,
    "ship_order": "listed",
    "left_share": 0.5,
    "left_crippled_share": 0,
}


def from_version_1(file: TorpedoFile, warn: Warn) -> TorpedoFile:
    """Much of the base game was left out, and the cruiser had no lances. A class with an armoured
    prow kept it, whatever the ship's `armour`."""
    fleets: dict[str, list] = {"blue": [], "red": []}
    classes, catalogue = list(file.classes), CLASSES.with_own(file.classes)
    for _, place, ship in listed_ships(file):
        usual = catalogue.find(ship.ship_class, (*place, "class"))
        if usual.name == "cruiser" and not classes:
            classes.append(parse(ClassFile, _FORMER_CRUISER))
        kept_its_prow = ship.prow_armour is None and usual.prow_armour != usual.armour
        if kept_its_prow and ship.armour not in (None, usual.prow_armour):
            ship = ship.model_copy(update={"prow_armour": usual.prow_armour})
            problem = f"leaves the prow at {usual.prow_armour}+, as this is a version 1 file."
            warn(FieldError((*place, "armour"), f"{problem} Give 'prow_armour' too."))
        fleets[str(place[0])].append(ship)
    file = file.model_copy(update=fleets | {"classes": classes})
    return with_former_defaults(file, **FORMER_RULINGS)
