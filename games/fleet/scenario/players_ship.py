"""Which unit is the players' ship."""

from ....scenarios.files.documents import FieldError
from ....scenarios.files.spelling import matching
from ..rules.codes import FIRST_STAFF, MAX_TYPES, Condition, Element
from ..rules.records import State
from ..rules.units import count_of
from ..text.words import SIDE_NAMES, Names
from .menus import UnitTypes
from .schema import BattleFile

_PLACE = "players_ship", "unit"


def find_ship(file: BattleFile, state: State, names: Names) -> tuple[Element, int] | None:
    """Her element and slot, unless she has been Overrun. Units of one type can't be told apart."""
    if not (own := file.players_ship):
        return None
    if officers := matching(own.unit, names.officers[own.side][:FIRST_STAFF]):
        slots = [MAX_TYPES + officers[0]]
    else:
        try:
            kind = UnitTypes(file).number_of(own.unit)
        except FieldError:
            problem = f"{own.unit!r} isn't a unit type, or a Flag or Line Officer of that side."
            raise FieldError(_PLACE, problem) from None
        flagships = enumerate(names.flagships[own.side], MAX_TYPES)
        slots = [kind, *(slot for slot, each in flagships if each == kind)]
    found = [
        (element, slot)
        for element, formation in zip(Element, state.fleets[own.side].elements, strict=True)
        for slot in slots
        for condition in range(Condition.OVERRUN)
        for _ in range(count_of(formation.stacks[slot], condition))
    ]
    if len(found) > 1:
        raise FieldError(
            _PLACE,
            f"{SIDE_NAMES[own.side]} has {len(found)} such units. Name the officer whose flagship "
            "she is, or give her a type of her own under 'unit_types'.",
        )
    return found[0] if found else None
