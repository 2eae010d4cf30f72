"""Void combat scenarios of earlier format versions."""

from ....scenarios.schema.migrations import Warn, with_former_defaults
from .definition_schema import CLASS_CHOICE
from .schema import ShipFile, VoidFile
from .ships import numbered_as


def _under_stock_name(ship: ShipFile) -> ShipFile:
    """An unnamed transport was Raider 1, and the file may refer to it so."""
    stock = CLASS_CHOICE.aliases.get(ship.ship_class)
    return ship.model_copy(update={"ship_class": stock}) if stock and not ship.name else ship


def from_version_1(file: VoidFile, warn: Warn) -> VoidFile:
    ships = {key: [*map(_under_stock_name, getattr(file, key))] for key in ("allies", "npc")}
    file = file.model_copy(update=ships | {"players": _under_stock_name(file.players)})
    file = numbered_as(file, range(1, len(file.npc) + 1))
    return with_former_defaults(
        file, beachhead="last-ship", sweep_reveals=True, repair_reveals=False
    )
