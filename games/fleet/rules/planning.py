"""The Flag's part of Planning: transfers, reforming, the Tactic and Support."""

from ....rules.core import Dice, Log, Moves, clear, compiled, emit
from .actions import ActionKind, action_for, allow, parts_of
from .codes import (
    ELEMENTS,
    FIRST_LINE,
    IN_LINE,
    MAX_OFFICERS,
    MAX_TYPES,
    NAMELESS,
    VACANT,
    WHOLE_FLEET,
    Condition,
    Effect,
    Element,
    ElementOrder,
    EventKind,
    Step,
)
from .officers import add_stress, flag_dice, is_serving
from .pools import roll_character
from .records import Fleet, Formation, Roster, Setup, State
from .staff import offer_staff_actions
from .tasks import begin, purpose
from .units import add_free, collapse_if_empty, is_manned, mend

SCREEN_TO_WING = 2
WING_TO_TRAIN = 1


@compiled
def cohesion_of(fleet: Fleet) -> int:
    return fleet.cohesion + fleet.free_cohesion


@compiled
def spend_cohesion(fleet: Fleet, cost: int) -> None:
    """Refreshing Cohesion goes first."""
    refreshing = min(cost, fleet.cohesion)
    fleet.cohesion -= refreshing
    fleet.free_cohesion -= cost - refreshing


@compiled
def mobility_needed(source: int, destination: int) -> int:
    """The same both ways, and summed along the way."""
    front, rear = min(source, destination), max(source, destination)
    if front == Element.SCREEN:
        return SCREEN_TO_WING + (WING_TO_TRAIN if rear == Element.TRAIN else 0)
    return WING_TO_TRAIN if rear == Element.TRAIN else rear - front


@compiled
def unmoved(formation: Formation, slot: int, condition: int) -> int:
    return formation.stacks[slot].free[condition] - formation.stacks[slot].moved[condition]


@compiled
def best_mobility(roster: Roster, formation: Formation) -> int:
    """Of the units that could still move; -1 if there are none."""
    best = -1
    for place in range(
        roster.slot_count if formation.totals.active + formation.totals.broken else 0
    ):
        slot, movable = roster.slots[place], 0
        for condition in range(Condition.OVERRUN):
            movable += unmoved(formation, slot, condition)
        best = max(best, roster.types[slot].mobility if movable else -1)
    return best


def movable_units(
    setup: Setup, state: State, source: int, destination: int
) -> list[tuple[int, int]]:
    """The slot and condition of each unit that a transfer could take."""
    roster, formation = setup.rosters[state.side], state.fleets[state.side].elements[source]
    return [
        (slot, condition)
        for slot in roster.slots[: roster.slot_count]
        if roster.types[slot].mobility >= mobility_needed(source, destination)
        for condition in range(Condition.OVERRUN)
        for _ in range(unmoved(formation, slot, condition))
    ]


@compiled
def transfer_cost(destination: Formation) -> int:
    return 2 if destination.collapsed else 1


@compiled
def offer_plans(setup: Setup, state: State, moves: Moves) -> None:
    side = state.side
    fleet, roster = state.fleets[side], setup.rosters[side]
    if fleet.flag == VACANT:
        for officer in range(FIRST_LINE, MAX_OFFICERS):
            if is_serving(roster, fleet, officer):
                allow(moves, ActionKind.APPOINT, officer)
        allow(moves, ActionKind.APPOINT, NAMELESS)
        return
    allow(moves, ActionKind.PASS)
    if cohesion_of(fleet) > 0:
        _offer_transfers(roster, fleet, moves)
        if not fleet.has_supported and can_restore(fleet, fleet.train):
            allow(moves, ActionKind.SUPPORT)
    if not fleet.has_tried_tactic and flag_dice(setup, state, side) > 0:
        _offer_tactics(setup, fleet, moves)
    offer_staff_actions(setup, state, moves)


@compiled
def _offer_transfers(roster: Roster, fleet: Fleet, moves: Moves) -> None:
    for source in range(ELEMENTS):
        mobility = best_mobility(roster, fleet.elements[source])
        for destination in range(ELEMENTS):
            reached = destination != source and mobility >= mobility_needed(source, destination)
            if reached and cohesion_of(fleet) >= transfer_cost(fleet.elements[destination]):
                allow(moves, ActionKind.TRANSFER, source, target=destination)
        if fleet.elements[source].collapsed:
            allow(moves, ActionKind.REFORM, source)


@compiled
def _offer_tactics(setup: Setup, fleet: Fleet, moves: Moves) -> None:
    for number in range(setup.tactic_count):
        effect = setup.tactics[number].effect
        if effect == Effect.STRESS:
            allow(moves, ActionKind.TACTIC, WHOLE_FLEET, number)
            continue
        for element in range(
            Element.WING1 if effect == Effect.BARRAGE else Element.SCREEN, IN_LINE
        ):
            if not fleet.elements[element].collapsed:
                allow(moves, ActionKind.TACTIC, element, number)


@compiled
def make_plan(
    setup: Setup, state: State, kind: int, actor: int, option: int, target: int, log: Log
) -> None:
    side = state.side
    fleet = state.fleets[side]
    match kind:
        case ActionKind.APPOINT:
            fleet.flag = actor
            emit(log, EventKind.APPOINTED, side, actor)
        case ActionKind.TRANSFER:
            spend_cohesion(fleet, transfer_cost(fleet.elements[target]))
            fleet.elements[target].collapsed = False
            begin(state, Step.MOVE_UNITS, side, actor, target)
        case ActionKind.REFORM:
            spend_cohesion(fleet, 1)
            fleet.elements[actor].collapsed = False
        case ActionKind.TACTIC:
            begin(state, Step.TACTIC_ROLL, side).action = action_for(kind, actor, option)
        case _:
            spend_cohesion(fleet, 1)
            fleet.has_supported = True
            begin(state, Step.RESTORE, side, amount=fleet.train)


@compiled
def can_move_more(setup: Setup, state: State) -> bool:
    task = state.task
    mobility = best_mobility(
        setup.rosters[task.side], state.fleets[task.side].elements[task.element]
    )
    return mobility >= mobility_needed(task.element, task.target)


@compiled
def offer_units_to_move(setup: Setup, state: State, moves: Moves) -> None:
    task = state.task
    roster, source = setup.rosters[task.side], state.fleets[task.side].elements[task.element]
    movable = 0
    for place in range(roster.slot_count):
        slot = roster.slots[place]
        if roster.types[slot].mobility >= mobility_needed(task.element, task.target):
            for condition in range(Condition.OVERRUN):
                if unmoved(source, slot, condition):
                    movable += unmoved(source, slot, condition)
                    allow(moves, ActionKind.MOVE, option=slot, target=condition)
    if movable > 1:
        allow(moves, ActionKind.MOVE_ALL)
    if task.amount:
        allow(moves, ActionKind.PASS)


@compiled
def move_units(setup: Setup, state: State, slot: int, condition: int, count: int, log: Log) -> None:
    task = state.task
    fleet, unit = state.fleets[task.side], setup.rosters[task.side].types[slot]
    add_free(fleet.elements[task.element], unit, slot, condition, -count)
    add_free(fleet.elements[task.target], unit, slot, condition, count)
    fleet.elements[task.target].stacks[slot].moved[condition] += count
    task.amount = 1
    if slot >= MAX_TYPES:
        fleet.officers[slot - MAX_TYPES].element = task.target
    if condition != Condition.BROKEN:
        collapse_if_empty(state, task.side, task.element, log)


@compiled
def move_all(setup: Setup, state: State, log: Log) -> None:
    task = state.task
    roster, source = setup.rosters[task.side], state.fleets[task.side].elements[task.element]
    for place in range(roster.slot_count):
        slot = roster.slots[place]
        if roster.types[slot].mobility >= mobility_needed(task.element, task.target):
            for condition in range(Condition.OVERRUN):
                if unmoved(source, slot, condition):
                    move_units(setup, state, slot, condition, unmoved(source, slot, condition), log)


@compiled
def restore_cost(condition: int) -> int:
    return 2 if condition == Condition.BROKEN else 1


@compiled
def can_restore(fleet: Fleet, points: int) -> bool:
    for formation in fleet.elements:
        disrupted = formation.totals.disrupted > 0 and points >= restore_cost(Condition.DISRUPTED)
        broken = formation.totals.broken > 0 and points >= restore_cost(Condition.BROKEN)
        if (disrupted or broken) and not formation.collapsed:
            return True
    return False


@compiled
def offer_units_to_restore(setup: Setup, state: State, moves: Moves) -> None:
    roster = setup.rosters[state.task.side]
    allow(moves, ActionKind.PASS)
    for element, formation in enumerate(state.fleets[state.task.side].elements):
        if formation.collapsed or formation.totals.disrupted + formation.totals.broken == 0:
            continue
        for place in range(roster.slot_count):
            for condition in range(Condition.DISRUPTED, Condition.OVERRUN):
                affordable = restore_cost(condition) <= state.task.amount
                if affordable and formation.stacks[roster.slots[place]].free[condition]:
                    allow(moves, ActionKind.RESTORE, element, roster.slots[place], condition)


@compiled
def restore(setup: Setup, state: State, element: int, slot: int, condition: int) -> None:
    state.task.amount -= restore_cost(condition)
    mend(setup, state, state.task.side, element, slot, condition, Condition.READY)


@compiled
def roll_tactic(setup: Setup, state: State, dice: Dice, log: Log) -> None:
    side = state.task.side
    _, element, number, _ = parts_of(state.task.action)
    fleet, tactic = state.fleets[side], setup.tactics[number]
    why = purpose(Step.TACTIC_ROLL, side)
    scored = fleet.advice + roll_character(dice, why, setup.rulings, flag_dice(setup, state, side))
    fleet.has_tried_tactic, fleet.advice = True, 0
    clear(state.task)
    emit(log, EventKind.TACTIC, side, number, element, scored, fleet.flag)
    if scored < tactic.difficulty:
        return
    if tactic.effect == Effect.STRESS:
        add_stress(state, 1 - side, tactic.amount, log)
    else:
        formation = fleet.elements[element]
        formation.bonus_order, formation.bonus_dice = ElementOrder(tactic.effect), tactic.amount


@compiled
def end_planning(roster: Roster, fleet: Fleet) -> None:
    """An element that was reformed but left empty is Collapsed again, at no further cost."""
    fleet.has_supported, fleet.has_tried_tactic, fleet.advice = False, False, 0
    for officer in fleet.officers:
        for duty in range(len(officer.duties)):
            officer.duties[duty] = 0
    for element, formation in enumerate(fleet.elements):
        formation.collapsed = element != Element.TRAIN and not is_manned(formation)
        for place in range(roster.slot_count):
            for condition in range(Condition.OVERRUN):
                formation.stacks[roster.slots[place]].moved[condition] = 0
