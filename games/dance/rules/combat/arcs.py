"""Which weapons can fire at which enemy, and at what range."""

from .....rules.core import compiled
from ..codes import ARCS, PER_SIDE, Outranges, Period, Phase, Range
from ..records import Design, Engagement, Setup, Ship, State
from ..sets import first, has, only, rest, size
from ..ships import enemies_of, longest_range, ready_weapons


@compiled
def engagement_with(state: State, target: int) -> Engagement:
    return state.turn.engagements[target % PER_SIDE]


@compiled
def covered_by(design: Design, arcs: int) -> int:
    weapons = 0
    for arc in range(ARCS):
        if has(arcs, arc):
            weapons |= design.in_arc[arc]
    return weapons


@compiled
def useful_arcs(design: Design, weapons: int) -> int:
    """Leaves out an arc if another brings all the same weapons to bear."""
    arcs = 0
    for arc in range(ARCS):
        own = design.in_arc[arc] & weapons
        is_useful = own != 0
        for other in range(ARCS):
            theirs = design.in_arc[other] & weapons
            if own & ~theirs == 0 and (own != theirs or other < arc):
                is_useful = False
        arcs |= only(arc) if is_useful else 0
    return arcs


@compiled
def wants_more_arcs(design: Design, ship: Ship) -> bool:
    """Whether a second arc would bring more of a ship's ready weapons to bear."""
    return size(useful_arcs(design, ready_weapons(design, ship))) > 1


@compiled
def range_to_beat(setup: Setup, state: State, ship: int, target: int) -> int:
    """The longest range that can answer `ship`. A ship that runs has only its own."""
    is_opening = state.period <= Period.VOLLEY and state.turn.phase != Phase.PARTING_FIRE
    whole_side = is_opening and setup.rulings.outranges == Outranges.WHOLE_SIDE
    longest, others = 0, enemies_of(state, ship) if whole_side else only(target)
    while others:
        other, others = first(others), rest(others)
        longest = max(longest, longest_range(setup.designs[other], state.ships[other]))
    return longest


@compiled
def outranging(design: Design, reach: int) -> int:
    weapons = 0
    for number in range(design.weapon_count):
        if design.weapons[number].range > reach:
            weapons |= only(number)
    return weapons


@compiled
def usable_at(setup: Setup, state: State, ship: int, target: int, distance: Range) -> int:
    """The ship's ready weapons that can fire at this range, whatever their arc."""
    design = setup.designs[ship]
    weapons = ready_weapons(design, state.ships[ship])
    if distance == Range.STANDOFF:
        return weapons & outranging(design, range_to_beat(setup, state, ship, target))
    too_close = design.tubes | (design.novas if setup.rulings.nova_least_range else 0)
    return weapons & ~too_close if distance == Range.SHORT else weapons


@compiled
def usable_in(setup: Setup, state: State, arcs: int, target: int, distance: Range) -> int:
    """The firing ship's ready weapons in these arcs that can fire at this range."""
    ship = state.turn.shooter
    return covered_by(setup.designs[ship], arcs) & usable_at(setup, state, ship, target, distance)


@compiled
def bearing_on(setup: Setup, state: State, target: int) -> int:
    """The weapons that the firing ship can still fire at an enemy."""
    turn, engagement = state.turn, engagement_with(state, target)
    if engagement.range == Range.NONE:
        return 0
    return usable_in(setup, state, engagement.arcs, target, engagement.range) & ~turn.fired


@compiled
def bearing_on_any(setup: Setup, state: State) -> int:
    weapons, enemies = 0, enemies_of(state, state.turn.shooter)
    while enemies:
        weapons, enemies = weapons | bearing_on(setup, state, first(enemies)), rest(enemies)
    return weapons


@compiled
def is_long(
    setup: Setup, state: State, ship: int, weapon: int, target: int, distance: Range
) -> bool:
    if distance == Range.STANDOFF:
        reach = setup.designs[ship].weapons[weapon].range
        return reach <= 2 * range_to_beat(setup, state, ship, target)
    return distance == Range.LONG
