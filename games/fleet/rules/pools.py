"""Dice pools: their size, their target number, and Advantage."""

from ....rules.core import Dice, Draw, Log, compiled, draw, emit, successes
from .codes import IN_LINE, AdvantageState, DefendPool, Element, ElementOrder, EventKind
from .officers import line_officer_in
from .records import Formation, Setup, State
from .rulings import Rulings
from .units import locked_stats

TARGET_NUMBER = 6
BARRAGE_TARGET_NUMBER = 5


@compiled
def is_in_force(edge: AdvantageState) -> bool:
    return edge == AdvantageState.ROUND or edge == AdvantageState.BATTLE


@compiled
def net_edge(formation: Formation) -> int:
    """+1 with Advantage, -1 with Disadvantage, and 0 with both or neither."""
    return is_in_force(formation.advantage) - is_in_force(formation.disadvantage)


@compiled
def target_number(order: ElementOrder) -> int:
    return BARRAGE_TARGET_NUMBER if order == ElementOrder.BARRAGE else TARGET_NUMBER


@compiled
def roll_pool(dice: Dice, why: int, rulings: Rulings, count: int, target: int, edge: int) -> int:
    """Successes. With an edge the whole pool is rolled twice, keeping the better or the worse."""
    if edge == 0:
        return successes(dice, why, count, rulings.die_sides, target)
    kind = Draw.BETTER_POOL if edge > 0 else Draw.WORSE_POOL
    return draw(dice, kind, why, count, rulings.die_sides, target)


@compiled
def roll_character(dice: Dice, why: int, rulings: Rulings, count: int) -> int:
    return successes(dice, why, count, rulings.die_sides, TARGET_NUMBER)


@compiled
def unit_dice(setup: Setup, state: State, side: int, element: int, order: ElementOrder) -> int:
    """What an element's units give an order. With none, the order can't be given."""
    totals = state.fleets[side].elements[element].totals
    match order:
        case ElementOrder.BARRAGE:
            return 0 if element == Element.SCREEN else totals.barrage
        case ElementOrder.ATTACK:
            return totals.firepower
        case ElementOrder.CHARGE:
            return totals.mobility
        case ElementOrder.DEFEND:
            by_defense = setup.rulings.defend_pool == DefendPool.DEFENSE
            return totals.defense if by_defense else totals.firepower
        case _:
            mobility = 0
            for enemy in range(IN_LINE if totals.locked else 0):
                mobility += locked_stats(setup, state, side, element, enemy)[0]
            return mobility


@compiled
def officer_dice(setup: Setup, state: State, side: int, element: int) -> int:
    commanded = line_officer_in(setup.rosters[side], state.fleets[side], element) >= 0
    return setup.rulings.line_officer_dice if commanded else 0


@compiled
def log_officer(setup: Setup, state: State, side: int, element: int, count: int, log: Log) -> None:
    """Name the Line Officer whose dice are among the `count` that an element rolls."""
    if log.wanted and count > 0 and officer_dice(setup, state, side, element) > 0:
        officer = line_officer_in(setup.rosters[side], state.fleets[side], element)
        emit(log, EventKind.LED, side, element, officer)


@compiled
def with_extras(formation: Formation, order: ElementOrder, count: int, others: int) -> int:
    """A Tactic's dice, and any others, are added only to a pool that has some."""
    bonus = formation.bonus_dice if formation.bonus_order == order else 0
    return count + bonus + others if count else 0


@compiled
def pool_for(setup: Setup, state: State, side: int, element: int, order: ElementOrder) -> int:
    formation = state.fleets[side].elements[element]
    count = unit_dice(setup, state, side, element, order)
    amends = 0 if side == state.winner else setup.rulings.loser_dice
    return with_extras(formation, order, count, officer_dice(setup, state, side, element) + amends)


@compiled
def initiative_pool(setup: Setup, state: State, side: int) -> int:
    ew = state.fleets[side].elements[Element.SCREEN].totals.ew
    return ew + officer_dice(setup, state, side, Element.SCREEN) if ew else 0
