"""The rolls and the moves that only some ships make, for a house rule that names others."""

from collections.abc import Callable

from ....rules.missions.vocabulary import Makers, makers
from ..rules.codes import Craft, GunKind
from ..rules.markers import is_boarding
from ..rules.records import Design
from .classes import Shipyard, listed_ships
from .schema import TorpedoFile


def _kinds(design: Design) -> set[GunKind]:
    return {gun.kind for gun in design.guns[: design.gun_count]} - {GunKind.BAYS}


def who_can(file: TorpedoFile) -> tuple[dict[str, Makers], dict[str, Makers]]:
    """A lineup's `rollers` and `movers`. A house rule can give turrets to any ship."""
    yard, ships = Shipyard.of(file), list(listed_ships(file))
    designs = {index: yard.design(ship, file.rulings, place) for index, place, ship in ships}
    in_squadrons = sum(1 << index for index, _, ship in ships if ship.squadron)

    def having(what: str, has: Callable[[Design], object]) -> Makers:
        return makers(designs, f"ships with {what}", has)

    def for_an_order(able: Makers) -> Makers:
        """A ship can give its squadron an order that is of no use to itself."""
        return able[0] | in_squadrons, able[1]

    guns, engines = having("guns", _kinds), having("engines", lambda each: each.speed)
    tubes = having("torpedoes", lambda each: each.torpedoes)
    rollers = {
        "gunnery": having(
            "guns other than a nova cannon", lambda each: _kinds(each) - {GunKind.NOVA_CANNON}
        ),
        "nova": having("a nova cannon", lambda each: GunKind.NOVA_CANNON in _kinds(each)),
        "bombers": having("bombers", lambda each: each.has_bays and each.craft[Craft.BOMBERS]),
        **dict.fromkeys(("intercept", "priority"), guns),
        **dict.fromkeys(("torpedoes", "penetration"), tubes),
        **dict.fromkeys(("full-ahead", "ram-test", "disengage"), engines),
    }
    movers = {
        "torpedoes": tubes,
        "steer": having(
            "boarding torpedoes", lambda each: each.torpedoes and is_boarding(each.torpedo)
        ),
        "craft": having("launch bays", lambda each: each.has_bays),
        "lock-on": for_an_order(guns),
        "reload": for_an_order(
            having("torpedoes or launch bays", lambda each: each.torpedoes or each.has_bays)
        ),
        **dict.fromkeys(("fire", "intercept"), guns),
        **dict.fromkeys(("full-ahead", "new-heading", "retros"), for_an_order(engines)),
        **dict.fromkeys(("ram", "board", "disengage", "leave"), engines),
    }
    return rollers, movers
