"""The rolls and the moves that only some ships make, for a house rule that names others."""

from collections.abc import Mapping

from ....rules.missions.vocabulary import Makers, makers
from ..rules.codes import Side
from ..rules.records import Design
from ..rules.sets import size
from ..rules.ships import side_of


def who_can(designs: Mapping[int, Design]) -> tuple[dict[str, Makers], dict[str, Makers]]:
    """A lineup's `rollers` and `movers`. A house rule can give turrets to any ship."""
    armed = makers(designs, "ships with a weapon", lambda each: each.weapon_count)
    launching = {side_of(index) for index, each in designs.items() if each.tubes or each.bays}
    enemies = {index: Side(1 - side_of(index)) for index in designs}
    rollers = {
        "lock-on": armed,
        "damage": armed,
        "hit": makers(
            designs,
            "ships with a weapon other than a landing bay",
            lambda each: each.weapon_count > size(each.bays),
        ),
        "guidance": makers(
            designs,
            "ships with guided torpedoes",
            lambda each: any(weapon.guided for weapon in each.weapons),
        ),
        "craft": makers(designs, "ships with a landing bay", lambda each: each.bays),
        "turrets": makers(
            enemies, "ships whose enemy has torpedoes or attack craft", launching.__contains__
        ),
    }
    salvo = makers(
        designs, "ships with two macrobatteries or more", lambda each: size(each.batteries) > 1
    )
    return rollers, {"lock-on": armed, "fire": armed, "salvo": salvo}
