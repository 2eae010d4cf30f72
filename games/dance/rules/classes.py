"""What follows from a hull's type: the arcs that each mount covers, and the dice of its ram."""

from .codes import Arc, Mount, ShipClass

RAM_DICE = {  # their number and sides
    ShipClass.TRANSPORT: (1, 5),
    ShipClass.RAIDER: (1, 5),
    ShipClass.FRIGATE: (1, 10),
    ShipClass.LIGHT_CRUISER: (2, 5),
    ShipClass.CRUISER: (2, 10),
    ShipClass.BATTLECRUISER: (2, 10),
    ShipClass.GRAND_CRUISER: (3, 10),
}
_ARCS = {
    Mount.PROW: (Arc.FORE,),
    Mount.PORT: (Arc.PORT,),
    Mount.STARBOARD: (Arc.STARBOARD,),
    Mount.AFT: (Arc.AFT,),
    Mount.DORSAL: (Arc.FORE, Arc.PORT, Arc.STARBOARD),
    Mount.KEEL: tuple(Arc),
}


def arcs_of(mount: Mount, ship_class: ShipClass) -> tuple[Arc, ...]:
    is_wide = mount == Mount.PROW and ship_class >= ShipClass.LIGHT_CRUISER
    return _ARCS[Mount.DORSAL if is_wide else mount]
