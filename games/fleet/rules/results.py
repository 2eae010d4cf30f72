"""Results: rolling the orders, and where their successes go."""

from ....rules.core import Dice, Log, Moves, clear, compiled, emit
from .actions import ActionKind, allow
from .codes import (
    FIRST_LINE,
    FIRST_STAFF,
    IN_LINE,
    MAX_DAMAGE,
    Condition,
    Element,
    ElementOrder,
    EventKind,
    Impact,
    Step,
)
from .officers import is_serving
from .pools import log_officer, net_edge, pool_for, roll_character, roll_pool, target_number
from .records import Fleet, Formation, Setup, State
from .tasks import begin, purpose
from .units import hit_free


@compiled
def targets_for(enemy: Fleet, element: int) -> int:
    """Where an Attack or Charge may go, as one bit an element.

    That is the opposite element, or else the nearest standing Wings, or else the Screen.
    """
    if not enemy.elements[element].collapsed:
        return 1 << element
    nearest, found = IN_LINE, 0
    for wing in range(Element.WING1, Element.TRAIN):
        distance = 0 if element == Element.SCREEN else abs(wing - element)
        if not enemy.elements[wing].collapsed and distance <= nearest:
            found = (found if distance == nearest else 0) | 1 << wing
            nearest = distance
    return found if found or enemy.elements[Element.SCREEN].collapsed else 1 << Element.SCREEN


def target_list(enemy: Fleet, element: int) -> list[int]:
    return [each for each in range(IN_LINE) if targets_for(enemy, element) >> each & 1]


@compiled
def start_next_order(setup: Setup, state: State, log: Log) -> bool:
    """Take up the next of the side's orders. False if it has none left."""
    side = state.side
    fleet = state.fleets[side]
    for order in range(ElementOrder.DEFEND):
        for element in range(IN_LINE):
            if fleet.elements[element].orders[order]:
                _start_order(setup, state, side, element, ElementOrder(order), log)
                return True
    for index in range(FIRST_LINE, FIRST_STAFF):
        if fleet.officers[index].duelling:
            begin(state, Step.DUEL_ROLL, side).officer = index
            return True
    return False


@compiled
def _start_order(
    setup: Setup, state: State, side: int, element: int, order: ElementOrder, log: Log
) -> None:
    """An order lapses if its element has no dice left, or nothing to go at."""
    formation, target = state.fleets[side].elements[element], 0
    formation.orders[order] = False
    if order == ElementOrder.BARRAGE:
        target, formation.barrage_target = formation.barrage_target, Element.SCREEN
    is_aimed = order == ElementOrder.ATTACK or order == ElementOrder.CHARGE
    targets = targets_for(state.fleets[1 - side], element)
    if pool_for(setup, state, side, element, order) == 0 or (is_aimed and targets == 0):
        emit(log, EventKind.LAPSED, side, element, order)
        return
    if is_aimed:
        if targets & (targets - 1):
            begin(state, Step.AIM, side, element).order = order
            return
        while targets >> target != 1:
            target += 1
    begin(state, Step.ORDER_ROLL, side, element, target).order = order


@compiled
def has_choice_of_target(state: State) -> bool:
    targets = targets_for(state.fleets[1 - state.task.side], state.task.element)
    return targets > 1 << Element.SCREEN


@compiled
def offer_targets(state: State, moves: Moves) -> None:
    targets = targets_for(state.fleets[1 - state.task.side], state.task.element)
    for wing in range(Element.WING1, Element.TRAIN):
        if targets >> wing & 1:
            allow(moves, ActionKind.AIM, target=wing)


@compiled
def roll_for(
    setup: Setup,
    state: State,
    step: Step,
    side: int,
    element: int,
    order: ElementOrder,
    dice: Dice,
    log: Log,
) -> int:
    count, edge = (
        pool_for(setup, state, side, element, order),
        net_edge(state.fleets[side].elements[element]),
    )
    scored = roll_pool(
        dice, purpose(step, side, element), setup.rulings, count, target_number(order), edge
    )
    log_officer(setup, state, side, element, count, log)
    emit(log, EventKind.ROLLED, side, element, order, count, scored)
    return scored


@compiled
def roll_order(setup: Setup, state: State, dice: Dice, log: Log) -> None:
    task = state.task
    task.amount = roll_for(
        setup, state, Step.ORDER_ROLL, task.side, task.element, task.order, dice, log
    )
    if task.order == ElementOrder.BREAK_CONTACT:
        task.step = Step.FREE
    elif (
        task.target != Element.TRAIN
        and state.fleets[1 - task.side].elements[task.target].orders[ElementOrder.DEFEND]
    ):
        task.step = Step.DEFEND_ROLL
    else:
        _strike(setup, state, log)


@compiled
def roll_defend(setup: Setup, state: State, dice: Dice, log: Log) -> None:
    """One roll, made when the element is first struck, serves the round."""
    task = state.task
    defender = state.fleets[1 - task.side].elements[task.target]
    defender.orders[ElementOrder.DEFEND], defender.struck_by = False, task.element
    defender.guard = roll_for(
        setup, state, Step.DEFEND_ROLL, 1 - task.side, task.target, ElementOrder.DEFEND, dice, log
    )
    _strike(setup, state, log)


@compiled
def _strike(setup: Setup, state: State, log: Log) -> None:
    task = state.task
    side, element, target, order = task.side, task.element, task.target, task.order
    enemy = state.fleets[1 - side]
    defender = enemy.elements[target]
    negated = min(defender.guard, task.amount)
    through = task.amount - negated
    defender.guard -= negated
    if defender.guard == 0:
        defender.struck_by = Element.SCREEN
    if through == 0:
        emit(log, EventKind.STRUCK, side, Impact.STOPPED, target, order, 0)
        clear(task)
    elif order == ElementOrder.CHARGE:
        chargers = state.fleets[side].elements[element].totals.active
        locked = min(through, chargers, defender.totals.active)
        impact = Impact.HARMS if locked else Impact.NO_UNIT
        emit(log, EventKind.STRUCK, side, impact, target, order, locked)
        begin(state, Step.LOCK_CHARGER, side, element, target, through)
    elif target == Element.TRAIN:
        lost = min(through, enemy.train)
        enemy.train -= lost
        emit(log, EventKind.TRAIN_HIT, 1 - side, enemy.train, lost)
        clear(task)
    else:
        deal_damage(state, 1 - side, target, through)
        emit(log, EventKind.STRUCK, side, _impact(setup, state, log), target, order, through)


@compiled
def _impact(setup: Setup, state: State, log: Log) -> Impact:
    """Of the damage that has just been dealt. Only the log needs it."""
    roster = setup.rosters[state.task.side]
    if state.fleets[state.task.side].elements[state.task.element].damage == 0:
        return Impact.NO_UNIT
    for place in range(roster.slot_count if log.wanted else 0):
        for condition in range(Condition.OVERRUN):
            if can_be_hit(setup, state, roster.slots[place], condition):
                return Impact.HARMS
    return Impact.TOO_LITTLE


@compiled
def _waste_overkill(formation: Formation) -> None:
    """Damage with no free unit to fall on must not wait for those that leave a melee."""
    if formation.totals.active + formation.totals.broken == 0:
        formation.damage = 0


@compiled
def deal_damage(state: State, side: int, element: int, damage: int) -> None:
    formation = state.fleets[side].elements[element]
    formation.damage = min(MAX_DAMAGE, formation.damage + damage)
    _waste_overkill(formation)
    begin(state, Step.DAMAGE, side, element)


@compiled
def start_next_riposte(setup: Setup, state: State, log: Log) -> bool:
    """Left-over Defend successes hit the first element that struck, the winner's first."""
    for side in (state.winner, 1 - state.winner):
        for element in range(IN_LINE):
            formation = state.fleets[side].elements[element]
            if formation.guard > 0:
                target, damage = formation.struck_by, formation.guard
                deal_damage(state, 1 - side, target, damage)
                impact = _impact(setup, state, log)
                emit(log, EventKind.RIPOSTE, side, element, target, damage, impact)
                formation.guard, formation.struck_by = 0, Element.SCREEN
                return True
    return False


@compiled
def can_be_hit(setup: Setup, state: State, slot: int, condition: int) -> bool:
    """Whether the damage pays for dropping such a unit. Broken units are hit last."""
    side = state.task.side
    formation = state.fleets[side].elements[state.task.element]
    if condition == Condition.BROKEN and formation.totals.active > 0:
        return False
    return (
        formation.stacks[slot].free[condition] > 0
        and setup.rosters[side].types[slot].step <= formation.damage
    )


@compiled
def take_hit(setup: Setup, state: State, slot: int, condition: int, log: Log) -> None:
    side, element = state.task.side, state.task.element
    state.fleets[side].elements[element].damage -= setup.rosters[side].types[slot].step
    hit_free(setup, state, side, element, slot, condition, log)
    _waste_overkill(state.fleets[side].elements[element])


@compiled
def roll_duel(setup: Setup, state: State, dice: Dice, log: Log) -> None:
    """The loser is out for the next round. A tie settles nothing, and a lost rival can't fight."""
    side, index = state.task.side, state.task.officer
    officer, enemy = state.fleets[side].officers[index], state.fleets[1 - side]
    rival, why = officer.rival, purpose(Step.DUEL_ROLL, side)
    officer.duelling, officer.rival = False, 0
    clear(state.task)
    if not is_serving(setup.rosters[1 - side], enemy, rival):
        return
    ours = roll_character(dice, why, setup.rulings, setup.rosters[side].dice[index])
    theirs = roll_character(
        dice, purpose(Step.DUEL_ROLL, 1 - side), setup.rulings, setup.rosters[1 - side].dice[rival]
    )
    emit(log, EventKind.DUEL, side, index, rival, ours, theirs)
    if ours != theirs:
        loser = officer if ours < theirs else enemy.officers[rival]
        loser.beaten = True
