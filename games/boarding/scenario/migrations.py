"""Boarding scenarios of earlier format versions."""

from ....scenarios.files.documents import FieldError
from ....scenarios.schema.catalogue import named, restated
from ....scenarios.schema.migrations import Warn, with_former_defaults
from .schema import BoardingFile
from .stock import stock_profiles, stock_weapons


def from_version_1(file: BoardingFile, warn: Warn) -> BoardingFile:
    """A profile or weapon with a stock name took nothing from the stock one."""
    changes = {}
    for catalogue in stock_profiles(False), stock_weapons(False):
        key = catalogue.key
        changes[key] = entries = list(getattr(file, key))
        for number, own in enumerate(entries):
            usual, whole = named(own.name, catalogue.stock), restated(catalogue.plain, own)
            if usual and restated(usual, own) != whole:
                entries[number] = whole
                problem = f"takes nothing from the stock {usual.name}, as this is a version 1 file."
                warn(
                    FieldError((key, number), f"{problem} To change only what it gives, make it 2.")
                )
    return with_former_defaults(
        file.model_copy(update=changes),
        scoring_from_turn=2,
        security_doors=3,
        reactor_kills_score=False,
        melee_on_doors=False,
        decay_step="each-round",
        blips_keep_numbers=False,
        stock_rules=False,
        fists_strike_last=True,
        cover_slows_charges=False,
        double_one_passes=False,
    )
