"""The choices within a step: which unit, which target, which officer."""

from ....rules.core import Log, Moves, clear, compiled
from .actions import ActionKind, allow
from .codes import IN_LINE, Allocation, Condition, Element, Step
from .melee import can_be_hit_in_melee, can_lock, free, lock, locking_party, take_melee_hit
from .planning import (
    can_move_more,
    can_restore,
    move_all,
    move_units,
    offer_units_to_move,
    offer_units_to_restore,
    restore,
)
from .records import Setup, State
from .results import can_be_hit, has_choice_of_target, offer_targets, take_hit
from .staff import assign, offer_staff


@compiled
def chooser(setup: Setup, state: State) -> int:
    task = state.task
    takes_damage = task.step == Step.DAMAGE or task.step == Step.MELEE_DAMAGE
    by_attacker = takes_damage and setup.rulings.allocation == Allocation.ATTACKER
    return 1 - task.side if by_attacker or task.step == Step.LOCK_DEFENDER else task.side


@compiled
def _is_hittable(setup: Setup, state: State, slot: int, condition: int) -> bool:
    if state.task.step == Step.DAMAGE:
        return can_be_hit(setup, state, slot, condition)
    return can_be_hit_in_melee(setup, state, slot, condition)


@compiled
def is_open(setup: Setup, state: State) -> bool:
    """Whether anything is left to choose or roll in the step."""
    task = state.task
    fleet, roster = state.fleets[task.side], setup.rosters[task.side]
    match task.step:
        case Step.MOVE_UNITS:
            return can_move_more(setup, state)
        case Step.RESTORE:
            return can_restore(fleet, task.amount)
        case Step.AIM:
            return has_choice_of_target(state)
        case Step.LOCK_CHARGER | Step.LOCK_DEFENDER:
            return can_lock(state)
        case Step.FREE:
            return task.amount > 0 and fleet.elements[task.element].totals.locked > 0
        case Step.DAMAGE | Step.MELEE_DAMAGE:
            for place in range(roster.slot_count):
                for condition in range(Condition.OVERRUN):
                    if _is_hittable(setup, state, roster.slots[place], condition):
                        return True
            return False
        case _:
            return task.step != Step.NONE


@compiled
def offer_choices(setup: Setup, state: State, moves: Moves) -> None:
    match state.task.step:
        case Step.MOVE_UNITS:
            offer_units_to_move(setup, state, moves)
        case Step.RESTORE:
            offer_units_to_restore(setup, state, moves)
        case Step.ASSIGN_STAFF:
            offer_staff(setup, state, moves)
        case Step.AIM:
            offer_targets(state, moves)
        case Step.LOCK_CHARGER | Step.LOCK_DEFENDER:
            _offer_units_to_lock(setup, state, moves)
        case Step.FREE:
            _offer_units_to_free(setup, state, moves)
        case _:
            roster = setup.rosters[state.task.side]
            for place in range(roster.slot_count):
                for condition in range(Condition.OVERRUN):
                    if _is_hittable(setup, state, roster.slots[place], condition):
                        allow(moves, ActionKind.HIT, option=roster.slots[place], target=condition)


@compiled
def _offer_units_to_lock(setup: Setup, state: State, moves: Moves) -> None:
    side, element, _ = locking_party(state)
    roster, formation = setup.rosters[side], state.fleets[side].elements[element]
    for place in range(roster.slot_count):
        for condition in range(Condition.BROKEN):
            if formation.stacks[roster.slots[place]].free[condition]:
                allow(moves, ActionKind.LOCK, option=roster.slots[place], target=condition)


@compiled
def _offer_units_to_free(setup: Setup, state: State, moves: Moves) -> None:
    task = state.task
    roster, formation = setup.rosters[task.side], state.fleets[task.side].elements[task.element]
    for enemy in range(IN_LINE):
        for place in range(roster.slot_count if formation.totals.locked_with[enemy] else 0):
            for condition in range(Condition.BROKEN):
                if formation.stacks[roster.slots[place]].locked[enemy][condition]:
                    allow(moves, ActionKind.FREE, enemy, roster.slots[place], condition)


@compiled
def choose(
    setup: Setup, state: State, kind: int, actor: int, slot: int, target: int, log: Log
) -> None:
    """`target` is a unit's condition, but when aiming."""
    match kind:
        case ActionKind.MOVE:
            move_units(setup, state, slot, target, 1, log)
        case ActionKind.MOVE_ALL:
            move_all(setup, state, log)
        case ActionKind.RESTORE:
            restore(setup, state, actor, slot, target)
        case ActionKind.ASSIGN:
            assign(setup, state, actor, log)
        case ActionKind.AIM:
            state.task.step, state.task.target = Step.ORDER_ROLL, Element(target)
        case ActionKind.HIT:
            if state.task.step == Step.DAMAGE:
                take_hit(setup, state, slot, target, log)
            else:
                take_melee_hit(setup, state, slot, target, log)
        case ActionKind.LOCK:
            lock(setup, state, slot, target, log)
        case ActionKind.FREE:
            free(setup, state, actor, slot, target, log)
        case _:
            clear(state.task)
