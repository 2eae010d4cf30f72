"""Void dancing scenarios of earlier format versions."""

from ....scenarios.schema.migrations import Warn, with_former_defaults
from .schema import DanceFile

FORMER_RULINGS = {
    "volley_forfeit": "side",
    "crew_actions": "one",
    "critical_table": "simple",
    "crew_losses": "shaken",
    "lock_helps": "every-weapon",
    "flank_strain": False,
    "timed_repairs": False,
    "crew_orders": False,
    "close_actions": False,
    "evasion_step": 0,
}


def from_version_1(file: DanceFile, warn: Warn) -> DanceFile:
    return with_former_defaults(file, **FORMER_RULINGS)
