"""What a ship can do as it now stands, with its damage and its bonuses."""

from ....rules.core import compiled
from .codes import PER_SIDE, Fate, Grapple, Objective, Part, Skill
from .records import Design, Setup, Ship, State
from .sets import first, has, only, rest
from .thresholds import handling_penalty, is_skeleton_crew, morale_penalty, panic_penalty


@compiled
def side_of(index: int) -> int:
    return index // PER_SIDE


@compiled
def is_quarry(setup: Setup, index: int) -> bool:
    has_quarry = setup.objective == Objective.ESCAPE or setup.objective == Objective.HUNT
    return has_quarry and index == setup.quarry


@compiled
def is_fighting(ship: Ship) -> bool:
    return ship.fate == Fate.FIGHTING


@compiled
def is_crippled(ship: Ship) -> bool:
    return ship.hull == 0


@compiled
def is_beaten(ship: Ship) -> bool:
    return not is_fighting(ship) or is_crippled(ship)


@compiled
def is_grappled(ship: Ship) -> bool:
    return ship.grapple != Grapple.NONE


@compiled
def on_side(ships: int, side: int) -> int:
    return ships & ((only(PER_SIDE) - 1) << (side * PER_SIDE))


@compiled
def fighting_on(state: State, side: int) -> int:
    """The set of a side's ships that are still in the fight, crippled or not."""
    return on_side(state.fighting, side)


@compiled
def enemies_of(state: State, index: int) -> int:
    return fighting_on(state, 1 - side_of(index))


@compiled
def halved(number: int) -> int:
    return (number + 1) // 2


@compiled
def counts_as_crippled(setup: Setup, ship: Ship) -> bool:
    return is_crippled(ship) or is_skeleton_crew(setup.rulings, ship)


@compiled
def skill_penalty(setup: Setup, ship: Ship, which: int) -> int:
    bridge = setup.rulings.bridge_penalty if has(ship.out, Part.BRIDGE) else 0
    return bridge + morale_penalty(setup.rulings, ship, which)


@compiled
def skill(setup: Setup, state: State, index: int, which: int) -> int:
    """The best aboard, with the penalties for the bridge and for Morale."""
    return setup.designs[index].skills[which] - skill_penalty(setup, state.ships[index], which)


@compiled
def speed(setup: Setup, state: State, index: int) -> int:
    ship = state.ships[index]
    value = max(0, setup.designs[index].speed - panic_penalty(setup.rulings, ship))
    if has(ship.out, Part.ENGINES):
        value = min(1, value) if has(ship.disabled, Part.ENGINES) else halved(value)
    return (halved(value) if counts_as_crippled(setup, ship) else value) + ship.flank


@compiled
def detection(setup: Setup, state: State, index: int) -> int:
    ship = state.ships[index]
    penalty = setup.rulings.crippled_penalty if counts_as_crippled(setup, ship) else 0
    return setup.designs[index].detection - penalty - panic_penalty(setup.rulings, ship)


@compiled
def piloting(setup: Setup, state: State, index: int) -> int:
    """Pilot + Manoeuvrability. A ship that can't turn has none."""
    ship, value = state.ships[index], setup.designs[index].manoeuvrability
    if has(ship.disabled, Part.THRUSTERS):
        return 0
    if has(ship.out, Part.THRUSTERS):
        value -= setup.rulings.thrusters_penalty
    if counts_as_crippled(setup, ship):
        value -= setup.rulings.crippled_penalty
    value -= handling_penalty(setup.rulings, ship)
    return skill(setup, state, index, Skill.PILOT) + value + ship.aid


@compiled
def shields(design: Design, ship: Ship) -> int:
    return 0 if has(ship.out, Part.SHIELDS) else design.shields


@compiled
def strength(setup: Setup, state: State, index: int, weapon: int) -> int:
    """A bay's is no more than the squadrons that it has left."""
    design, ship = setup.designs[index], state.ships[index]
    full = design.weapons[weapon].strength
    value = halved(full) if counts_as_crippled(setup, ship) else full
    return min(value, ship.salvoes[weapon]) if has(design.bays, weapon) else value


@compiled
def working_weapons(design: Design, ship: Ship) -> int:
    """Those that aren't out and have something to attack with."""
    weapons = (only(design.weapon_count) - 1) & ~ship.out & ~design.patrols
    stocked = design.tubes | design.bays
    while stocked:
        if ship.salvoes[first(stocked)] == 0:
            weapons &= ~only(first(stocked))
        stocked = rest(stocked)
    return weapons


@compiled
def ready_weapons(design: Design, ship: Ship) -> int:
    return 0 if is_grappled(ship) else working_weapons(design, ship) & ~ship.reloading


@compiled
def longest_range(design: Design, ship: Ship) -> int:
    longest, weapons = 0, working_weapons(design, ship)
    while weapons:
        longest, weapons = max(longest, design.weapons[first(weapons)].range), rest(weapons)
    return longest
