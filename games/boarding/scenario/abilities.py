"""The rolls and the moves that only some units make, for a house rule that names others."""

from ....rules.missions.vocabulary import Makers, makers
from ..rules.codes import TOKENS, Ability, Pattern, Room, Side
from ..rules.records import Setup, Unit, Weapon
from ..text.words import ROOM_NAMES, SIDE_NAMES
from .armoury import Armoury
from .deck_lookup import NumberedDeck
from .schema import BoardingFile
from .units import UnitBuilder

_ROOMS_NEEDED = {
    "shields": (Room.CONTROL, Room.ENGINE),
    "decay": (Room.CONTROL, Room.ENGINE),
    "heal": (Room.MEDICAL,),
    "lock": (Room.SECURITY,),
    "teleport": (Room.TELEPORTER,),
    "search": (Room.VAULT,),
    "tower": (Room.TOWER,),
}


def _guns(unit: Unit) -> list[Weapon]:
    """With their alternative profiles."""
    return [gun for group in unit.groups[: unit.group_count] for gun in group.guns if gun.number]


def who_can(
    file: BoardingFile, layout: NumberedDeck
) -> tuple[dict[str, Makers], dict[str, Makers]]:
    """A lineup's `rollers` and `movers`. Any unit can fire a Weapon Tower."""
    builder, deck = UnitBuilder(Armoury.of(file), Setup()), layout.tables
    units = {
        side * TOKENS + number: builder.build(each, (SIDE_NAMES[side], "units", number))[0]
        for side in Side
        for number, each in enumerate(getattr(file, SIDE_NAMES[side]).units)
    }
    rooms = {each.room for each in deck.squares[: deck.square_count]}
    has_tower, has_walker = Room.TOWER in rooms, any(each.armour for each in units.values())

    def scatters(unit: Unit) -> bool:
        has_blast = any(gun.pattern >= Pattern.BLAST for gun in _guns(unit))
        return has_blast or unit.deep_strike or has_tower or Room.TELEPORTER in rooms

    rollers = {
        "hit": makers(units, "units with a gun", lambda each: _guns(each) or has_tower),
        "scatter": makers(units, "units that have a blast weapon or can deep strike", scatters),
        "morale": makers(
            units,
            "units that are neither fearless nor walkers",
            lambda each: not (each.fearless or each.armour),
        ),
        "walker-damage": makers(units, "a fight with a walker", lambda _: has_walker),
    }
    movers = {
        "shoot": makers(units, "units with a gun", _guns),
        "boost": makers(
            units,
            "units that can turbo-boost",
            lambda each: each.abilities >> Ability.TURBO_BOOST & 1,
        ),
        "deep-strike": makers(units, "units with 'deep_strike'", lambda each: each.deep_strike),
    }
    for move, needed in _ROOMS_NEEDED.items():
        if rooms.isdisjoint(needed):
            movers[move] = 0, f"a deck with the {' or the '.join(ROOM_NAMES[n] for n in needed)}"
    return rollers, movers
