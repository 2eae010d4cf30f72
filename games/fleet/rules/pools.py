"""Dice pools: their size, their target number, Advantage and re-rolls."""

from ....rules.core import Dice, Draw, Log, Record, compiled, draw, emit, successes
from ....rules.missions.codes import NOBODY
from .codes import IN_LINE, MAX_DICE, AdvantageState, DefendPool, Element, ElementOrder, EventKind
from .facts import (
    DUEL,
    INITIATIVE,
    RuleStat,
    extra_dice,
    headquarters,
    modifier,
    piece_of,
    take_rerolls,
)
from .officers import line_officer_in
from .records import Formation, Setup, State
from .rulings import Rulings
from .stats import FREE, may_be_changed, summed

TARGET_NUMBER = 6
BARRAGE_TARGET_NUMBER = 5
MOST_CHARACTER_DICE = 2 * MAX_DICE  # with a house rule's, so that a duel's odds can be listed
UNFINISHED = -1  # in place of a roll's successes, while a re-roll is due


class Pool(Record):
    """One roll, under any house rules."""

    kind: int  # a place in the vocabulary's rolls
    piece: int  # that rolls it
    against: int  # a piece, or NOBODY
    count: int
    target: int
    edge: int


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
    if edge == 0 or not 1 < target <= rulings.die_sides:
        return successes(dice, why, count, rulings.die_sides, target)
    kind = Draw.BETTER_POOL if edge > 0 else Draw.WORSE_POOL
    return draw(dice, kind, why, count, rulings.die_sides, target)


@compiled
def throw(setup: Setup, state: State, pool: Pool, why: int, dice: Dice, log: Log) -> int:
    """The pending roll's successes, or UNFINISHED. A re-roll is a step of its own, which keeps the
    outcomes of each few. It is of the misses of the roll that was kept."""
    task, rulings = state.task, setup.rulings
    if task.rerolls:
        scored = task.scored + roll_pool(dice, why, rulings, task.rerolls, pool.target, 0)
        task.rerolls = task.scored = 0
        return scored
    scored = roll_pool(dice, why, rulings, pool.count, pool.target, pool.edge)
    if setup.mission.rule_count == 0 or pool.target > rulings.die_sides:
        return scored
    misses = pool.count - scored
    task.rerolls = take_rerolls(setup, state, pool.kind, pool.piece, pool.against, misses, log)
    task.scored = scored if task.rerolls else 0
    return UNFINISHED if task.rerolls else scored


@compiled
def _amend(setup: Setup, state: State, pool: Pool) -> None:
    """House rules leave a pool at least one die, and add none to an empty one."""
    extra = extra_dice(setup, state, pool.kind, pool.piece, pool.against)
    easier = modifier(setup, state, pool.kind, pool.piece, pool.against)
    pool.count = max(1, pool.count + extra) if pool.count else 0
    pool.target = max(1, min(setup.rulings.die_sides + 1, pool.target - easier))


@compiled
def _character_pool(setup: Setup, state: State, kind: int, count: int, pool: Pool) -> Pool:
    pool.kind, pool.count, pool.target, pool.edge = kind, count, TARGET_NUMBER, 0
    if setup.mission.rule_count:
        _amend(setup, state, pool)
        pool.count = min(MOST_CHARACTER_DICE, pool.count)
    return pool


@compiled
def command_pool(setup: Setup, state: State, side: int, kind: int, count: int, pool: Pool) -> Pool:
    """For a Tactic or a Staff action, by an officer with `count` dice. It is made in `pool`, as
    the others are."""
    pool.piece, pool.against = headquarters(state, side), NOBODY
    return _character_pool(setup, state, kind, count, pool)


@compiled
def duel_pool(setup: Setup, state: State, side: int, officer: int, rival: int, pool: Pool) -> Pool:
    pool.piece = piece_of(side, state.fleets[side].officers[officer].element)
    pool.against = piece_of(1 - side, state.fleets[1 - side].officers[rival].element)
    return _character_pool(setup, state, DUEL, setup.rosters[side].dice[officer], pool)


@compiled
def _summed_dice(setup: Setup, state: State, side: int, element: int, order: ElementOrder) -> int:
    """Unit by unit, where the element's totals won't do."""
    if order == ElementOrder.BREAK_CONTACT:
        mobility = 0
        for enemy in range(IN_LINE):
            mobility += summed(setup, state, side, element, RuleStat.MOBILITY, enemy)
        return mobility
    if order == ElementOrder.BARRAGE and element == Element.SCREEN:
        return 0
    stat = RuleStat.MOBILITY if order == ElementOrder.CHARGE else RuleStat.FIREPOWER
    if order == ElementOrder.DEFEND and setup.rulings.defend_pool == DefendPool.DEFENSE:
        stat = RuleStat.DEFENSE
    return summed(setup, state, side, element, stat, FREE, order == ElementOrder.BARRAGE)


@compiled
def total_dice(setup: Setup, state: State, side: int, element: int, order: ElementOrder) -> int:
    """What an element's totals give any order but breaking contact."""
    totals = state.fleets[side].elements[element].totals
    match order:
        case ElementOrder.BARRAGE:
            return 0 if element == Element.SCREEN else totals.barrage
        case ElementOrder.ATTACK:
            return totals.firepower
        case ElementOrder.CHARGE:
            return totals.mobility
        case _:
            by_defense = setup.rulings.defend_pool == DefendPool.DEFENSE
            return totals.defense if by_defense else totals.firepower


@compiled
def unit_dice(setup: Setup, state: State, side: int, element: int, order: ElementOrder) -> int:
    """What an element's units give an order. With none, the order can't be given."""
    if order == ElementOrder.BREAK_CONTACT:
        if state.fleets[side].elements[element].totals.locked == 0:
            return 0
    elif not may_be_changed(setup):
        return total_dice(setup, state, side, element, order)
    return _summed_dice(setup, state, side, element, order)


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
def pool_from(
    setup: Setup, state: State, side: int, element: int, order: ElementOrder, count: int
) -> int:
    """With the `count` dice that the units give."""
    if count == 0:
        return 0
    formation = state.fleets[side].elements[element]
    amends = 0 if side == state.winner else setup.rulings.loser_dice
    return with_extras(formation, order, count, officer_dice(setup, state, side, element) + amends)


@compiled
def pool_for(setup: Setup, state: State, side: int, element: int, order: ElementOrder) -> int:
    """Before any house rule's extra dice."""
    count = unit_dice(setup, state, side, element, order)
    return pool_from(setup, state, side, element, order, count)


@compiled
def order_pool(
    setup: Setup, state: State, side: int, element: int, order: ElementOrder, enemy: int, pool: Pool
) -> Pool:
    """`enemy` is the element that it goes at, or that it Defends against."""
    pool.kind, pool.piece = order, piece_of(side, element)
    pool.against = NOBODY if order == ElementOrder.BREAK_CONTACT else piece_of(1 - side, enemy)
    pool.count, pool.target = pool_for(setup, state, side, element, order), target_number(order)
    pool.edge = net_edge(state.fleets[side].elements[element])
    if setup.mission.rule_count:
        _amend(setup, state, pool)
    return pool


@compiled
def initiative_pool(setup: Setup, state: State, side: int, pool: Pool) -> Pool:
    screen = state.fleets[side].elements[Element.SCREEN]
    ew = screen.totals.ew
    if may_be_changed(setup):
        ew = summed(setup, state, side, Element.SCREEN, RuleStat.EW, FREE)
    pool.kind, pool.target, pool.edge = INITIATIVE, TARGET_NUMBER, net_edge(screen)
    pool.piece, pool.against = piece_of(side, Element.SCREEN), piece_of(1 - side, Element.SCREEN)
    pool.count = ew + officer_dice(setup, state, side, Element.SCREEN) if ew else 0
    if setup.mission.rule_count:
        _amend(setup, state, pool)
    return pool
