"""Ship classes and components: the keys that define them, and the stock ones."""

from typing import Annotated, Any

from pydantic import Field

from ....rules.core.action_space import slug
from ....scenarios.schema.catalogue import Catalogue, Definition
from ....scenarios.schema.model import Model, Named, choice, key
from ....scenarios.schema.quantities import Measure, stock, whole
from ..rules import codes
from ..rules.codes import MAX_WEAPONS, ShipClass
from .values import Damage, Hull, Signed, StockCount, as_stock
from .weapons import WeaponFile

MAX_COMPONENTS = 40
NUMBERS = "speed", "manoeuvrability", "detection", "armour", "hull", "turrets", "shields"
Change = Annotated[int, whole(-codes.MAX_MODIFIER, codes.MAX_MODIFIER)]


class ComponentFile(Definition):
    """A component. Each number is added to the ship's, and may be negative."""

    speed: Change | None = key(None, "To its Speed.")
    manoeuvrability: Signed | None = key(None, "To its Manoeuvrability.")
    detection: Signed | None = key(None, "To its Detection.")
    armour: Change | None = key(None, "To its Armour.")
    hull: Change | None = key(None, "To its Hull.")
    turrets: Change | None = key(None, "To its Turrets.")
    shields: Change | None = key(None, "To its Shields.")
    morale: Signed | None = key(None, "To its full Morale.")
    crew: Signed | None = key(None, "To its crew's rating.")
    pilot: Signed | None = key(None, "To everyone's Pilot.")
    ballistic_skill: Signed | None = key(None, "To everyone's Ballistic Skill.")
    command: Signed | None = key(None, "To everyone's Command.")
    medicae: Signed | None = key(None, "To everyone's Medicae.")
    repairing: Signed | None = key(None, "To the test to repair.")
    boarding: Signed | None = key(None, "To Command in a boarding action, on either side of it.")
    raiding: Signed | None = key(None, "To Command in its own hit and run.")
    repelling: Signed | None = key(None, "To Command against boarders and raiders.")
    battery_damage: Change | None = key(None, "To the damage of each of its batteries' hits.")
    prow_armour: Change | None = key(None, "To its Armour when it rams.")
    ram_damage: Damage | None = key(None, "Dice that are added to its ram, such as '1d10'.")
    population_loss: Change | None = key(
        None, "To each loss of Population, which stays at least 1."
    )
    morale_loss: Change | None = key(None, "To each loss of Morale, which stays at least 1.")
    teleports: bool | None = key(
        None, "Whether its hit and run needs no approach, against a ship without shields."
    )


def _component(name: str, **effects: Any) -> ComponentFile:
    return ComponentFile.model_validate({"name": name} | effects)


COMPONENTS = Catalogue(
    "components",
    "a component",
    [
        _component("armour-plating", armour=1, manoeuvrability=-2),
        _component("reinforced-prow", prow_armour=2, ram_damage="1d5"),
        _component("armoured-prow", prow_armour=4, ram_damage="1d10"),
        _component("ram", ram_damage="1d10"),
        _component("barracks", boarding=20, raiding=20),
        _component("teleporter", raiding=20, teleports=True),
        _component("magazine", battery_damage=1),
        _component("targeting-array", detection=5, ballistic_skill=5),
        _component("combat-bridge", repairing=10),
        _component("command-bridge", command=5, ballistic_skill=5),
        _component("medical-deck", medicae=20),
        _component("crew-reclamation", population_loss=-3, morale_loss=1),
        _component("shrine", morale=3),
    ],
    _component("plain"),
)
ComponentNames = Annotated[
    list[Annotated[Named, as_stock(COMPONENTS)]], Field(max_length=MAX_COMPONENTS)
]


class HullStats(Model):
    """A ship's numbers. Those that are left out are those of its class. Its components are added
    to them."""

    speed: Annotated[int, stock(whole(0, codes.MAX_SPEED, unit=Measure.VU))] | None = key(
        None, "Its Speed."
    )
    manoeuvrability: Signed | None = key(None, "Its Manoeuvrability.")
    detection: Signed | None = key(None, "Its Detection.")
    armour: Annotated[int, stock(whole(0, codes.MAX_MODIFIER))] | None = key(None, "Its Armour.")
    hull: Hull | None = key(None, "Its Hull when undamaged.")
    turrets: StockCount | None = key(None, "Its Turrets.")
    shields: StockCount | None = key(None, "Its Shields.")
    weapons: Annotated[list[WeaponFile], Field(max_length=MAX_WEAPONS)] | None = key(
        None,
        "All its weapons, in place of its class's, as in '[dorsal laser battery, prow lance]'.",
    )
    components: ComponentNames | None = key(
        None, "Its components, stock or the scenario's own, in place of its class's."
    )


class ClassFile(HullStats, Definition):
    """A class of ship. With no 'like', it starts as the stock one of its type, or as a frigate."""

    type: Annotated[ShipClass, choice(ShipClass)] | None = key(
        None, "Its type of hull, which decides its prow's arcs, its ram and a stern chase."
    )


def _class(hull: ShipClass, numbers: tuple[int, ...], *weapons: str) -> ClassFile:
    stats = dict(zip(NUMBERS, numbers, strict=True))
    return ClassFile.model_validate({"name": slug(hull), "type": hull, "weapons": weapons} | stats)


_BROADSIDES, _LANCES = ("port broadside", "starboard broadside"), ("port lance", "starboard lance")
_PROW, _DORSAL = "prow macrocannon", "dorsal macrocannon"
_STOCK = [
    _class(ShipClass.TRANSPORT, (4, -5, 10, 13, 40, 1, 1), _PROW, "port macrocannon"),
    _class(ShipClass.RAIDER, (9, 25, 10, 16, 30, 1, 1), _PROW, _DORSAL),
    _class(ShipClass.FRIGATE, (8, 20, 15, 18, 35, 2, 1), _DORSAL, _DORSAL),
    _class(ShipClass.LIGHT_CRUISER, (7, 15, 20, 19, 60, 1, 1), "prow lance", *_BROADSIDES),
    _class(ShipClass.CRUISER, (5, 10, 10, 20, 70, 2, 2), _PROW, *_BROADSIDES, *_LANCES),
    _class(
        ShipClass.BATTLECRUISER,
        (5, 10, 10, 20, 70, 2, 2),
        _PROW,
        *_BROADSIDES,
        *_LANCES,
        "dorsal lance battery",
    ),
    _class(ShipClass.GRAND_CRUISER, (5, 5, 10, 21, 90, 3, 2), *_BROADSIDES, *_BROADSIDES, *_LANCES),
]
CLASSES = Catalogue("classes", "a class of ship", _STOCK, _STOCK[ShipClass.FRIGATE])
ClassName = Annotated[Named, as_stock(CLASSES)]
