"""Melees: locking units in, breaking contact, and the damage at the round's end."""

from ....rules.core import Dice, Log, clear, compiled, emit
from .codes import IN_LINE, MAX_DAMAGE, Condition, EventKind, Impact, Side, Step
from .facts import MELEE, RuleStat, extra_dice, modifier, piece_of
from .pools import TARGET_NUMBER, net_edge, roll_pool
from .records import Setup, State
from .stats import step_of, summed
from .tasks import begin, purpose
from .units import hit_locked, set_locked


@compiled
def locking_party(state: State) -> tuple[int, int, int]:
    """The side and element that must now give up a unit to a Charge, and the enemy element."""
    task = state.task
    if task.step == Step.LOCK_CHARGER:
        return task.side, task.element, task.target
    return 1 - task.side, task.target, task.element


@compiled
def can_lock(state: State) -> bool:
    """Each success locks one unit from each side, while both have one free."""
    task = state.task
    charger, defender = (
        state.fleets[task.side].elements[task.element],
        state.fleets[1 - task.side].elements[task.target],
    )
    charger_can = task.step == Step.LOCK_DEFENDER or charger.totals.active > 0
    return task.amount > 0 and charger_can and defender.totals.active > 0


@compiled
def lock(setup: Setup, state: State, slot: int, condition: int, log: Log) -> None:
    task = state.task
    side, element, enemy = locking_party(state)
    set_locked(setup, state, side, element, enemy, slot, condition, 1)
    emit(log, EventKind.LOCKED, side, element, slot)
    if task.step == Step.LOCK_CHARGER:
        task.step = Step.LOCK_DEFENDER
    else:
        task.step, task.amount = Step.LOCK_CHARGER, task.amount - 1


@compiled
def free(setup: Setup, state: State, enemy: int, slot: int, condition: int, log: Log) -> None:
    task = state.task
    task.amount -= 1
    set_locked(setup, state, task.side, task.element, enemy, slot, condition, -1)
    emit(log, EventKind.FREED, task.side, task.element, slot)
    end_spent_melees(setup, state, log)


@compiled
def end_spent_melees(setup: Setup, state: State, log: Log) -> None:
    """A melee ends when one of its elements has no locked unit, which frees the other's."""
    for blue in range(IN_LINE):
        for red in range(IN_LINE):
            blues = state.fleets[Side.BLUE].elements[blue].totals.locked_with[red]
            reds = state.fleets[Side.RED].elements[red].totals.locked_with[blue]
            if (blues > 0) != (reds > 0):
                _release(setup, state, Side.BLUE, blue, red)
                _release(setup, state, Side.RED, red, blue)
                emit(log, EventKind.MELEE_OVER, blue, red)


@compiled
def _release(setup: Setup, state: State, side: int, element: int, enemy: int) -> None:
    roster, formation = setup.rosters[side], state.fleets[side].elements[element]
    for place in range(roster.slot_count):
        slot = roster.slots[place]
        for condition in range(Condition.BROKEN):
            count = formation.stacks[slot].locked[enemy][condition]
            set_locked(setup, state, side, element, enemy, slot, condition, -count)


@compiled
def melee_dice(setup: Setup, state: State, side: int, element: int, enemy: int) -> int:
    """That house rules give a blow. If below 0, their successes take damage away."""
    return extra_dice(setup, state, MELEE, piece_of(side, element), piece_of(1 - side, enemy))


@compiled
def exchange_blows(setup: Setup, state: State, first: int, log: Log) -> None:
    """All locked units deal their Firepower at once, before any is removed. The blows are numbered
    by side, element and enemy, and it stops at one that has dice to roll."""
    for side in range(2):
        for element in range(IN_LINE):
            totals = state.fleets[side].elements[element].totals
            for enemy in range(IN_LINE if totals.locked else 0):
                if totals.locked_with[enemy] == 0 or _number_of(side, element, enemy) < first:
                    continue
                if melee_dice(setup, state, side, element, enemy):
                    begin(state, Step.MELEE_ROLL, side, element, enemy)
                    return
                _deal_blow(setup, state, side, element, enemy, 0, log)


@compiled
def _number_of(side: int, element: int, enemy: int) -> int:
    return (side * IN_LINE + element) * IN_LINE + enemy


@compiled
def _deal_blow(
    setup: Setup, state: State, side: int, element: int, enemy: int, scored: int, log: Log
) -> None:
    damage = scored + summed(setup, state, side, element, RuleStat.FIREPOWER, enemy)
    damage += modifier(setup, state, MELEE, piece_of(side, element), piece_of(1 - side, enemy))
    if damage > 0:
        state.fleets[1 - side].elements[enemy].melee_damage[element] = damage
        is_enough = damage >= _least_step(setup, state, 1 - side, enemy, element)
        impact = Impact.HARMS if is_enough else Impact.TOO_LITTLE
        emit(log, EventKind.MELEE, side, element, enemy, damage, impact)


@compiled
def roll_melee(setup: Setup, state: State, dice: Dice, log: Log) -> None:
    side, element, enemy = state.task.side, state.task.element, state.task.target
    count = melee_dice(setup, state, side, element, enemy)
    sign, why = 1 if count > 0 else -1, purpose(Step.MELEE_ROLL, side)
    edge = sign * net_edge(state.fleets[side].elements[element])
    scored = roll_pool(dice, why, setup.rulings, abs(count), TARGET_NUMBER, edge)
    emit(log, EventKind.MELEE_ROLLED, side, element, count, scored)
    clear(state.task)
    _deal_blow(setup, state, side, element, enemy, sign * scored, log)
    exchange_blows(setup, state, _number_of(side, element, enemy) + 1, log)


@compiled
def _least_step(setup: Setup, state: State, side: int, element: int, enemy: int) -> int:
    """The damage that it takes to harm any of an element's units in one melee."""
    roster, least = setup.rosters[side], MAX_DAMAGE
    for place in range(roster.slot_count):
        locked = state.fleets[side].elements[element].stacks[roster.slots[place]].locked[enemy]
        if locked[Condition.READY] + locked[Condition.DISRUPTED]:
            least = min(least, step_of(setup, state, side, element, roster.slots[place]))
    return least


@compiled
def start_next_melee_damage(state: State) -> bool:
    for side in (1 - state.winner, state.winner):
        for element in range(IN_LINE):
            formation = state.fleets[side].elements[element]
            for enemy in range(IN_LINE):
                if formation.melee_damage[enemy] > 0:
                    begin(
                        state,
                        Step.MELEE_DAMAGE,
                        side,
                        element,
                        enemy,
                        formation.melee_damage[enemy],
                    )
                    formation.melee_damage[enemy] = 0
                    return True
    return False


@compiled
def can_be_hit_in_melee(setup: Setup, state: State, slot: int, condition: int) -> bool:
    task = state.task
    locked = state.fleets[task.side].elements[task.element].stacks[slot].locked[task.target]
    if condition == Condition.BROKEN or locked[condition] == 0:
        return False
    return step_of(setup, state, task.side, task.element, slot) <= task.amount


@compiled
def take_melee_hit(setup: Setup, state: State, slot: int, condition: int, log: Log) -> None:
    task = state.task
    task.amount -= step_of(setup, state, task.side, task.element, slot)
    hit_locked(setup, state, task.side, task.element, task.target, slot, condition, log)
