"""The Staff's part of Planning."""

from ....rules.core import Dice, Log, Moves, clear, compiled, emit
from .actions import ActionKind, allow, parts_of
from .codes import (
    FIRST_STAFF,
    IN_LINE,
    MAX_OFFICERS,
    MAX_RATING,
    WHOLE_FLEET,
    AdvantageState,
    Condition,
    Duty,
    EventKind,
    Span,
    Step,
)
from .officers import add_stress, best_staff, flag_dice, may_take
from .pools import is_in_force, roll_character
from .records import Formation, Setup, State
from .rulings import Rulings
from .tasks import purpose
from .units import mend


@compiled
def duty_of(kind: int) -> Duty:
    if kind == ActionKind.ADVISE:
        return Duty.ADVISE
    if kind <= ActionKind.CALM:
        return Duty.ORGANISE
    return Duty.ANALYSE if kind <= ActionKind.NEUTRALISE else Duty.RALLY


@compiled
def difficulty_of(rulings: Rulings, kind: int, scope: int, span: int) -> int:
    if kind == ActionKind.ORGANISE:
        return rulings.cohesion_difficulty
    if kind == ActionKind.CALM:
        return rulings.calm_difficulty
    if duty_of(kind) == Duty.RALLY:
        return rulings.rally_difficulty
    wider = rulings.scope_difficulty if scope == WHOLE_FLEET else 0
    longer = rulings.permanence_difficulty if span == Span.BATTLE else 0
    return rulings.advantage_difficulty + wider + longer


@compiled
def edge_at_stake(state: State, side: int, kind: int, element: int) -> AdvantageState:
    if kind == ActionKind.OVERCOME:
        return state.fleets[side].elements[element].disadvantage
    return (
        state.fleets[side if kind == ActionKind.IDENTIFY else 1 - side].elements[element].advantage
    )


@compiled
def edge_after(edge: AdvantageState, kind: int, span: int) -> AdvantageState:
    """A lasting edge that is removed for one round comes back."""
    if kind != ActionKind.IDENTIFY:
        lasts = edge == AdvantageState.BATTLE or edge == AdvantageState.SUSPENDED
        return AdvantageState.SUSPENDED if lasts and span == Span.ROUND else AdvantageState.NONE
    if span == Span.BATTLE or edge == AdvantageState.SUSPENDED:
        return AdvantageState.BATTLE
    return edge if is_in_force(edge) else AdvantageState.ROUND


@compiled
def offer_staff_actions(setup: Setup, state: State, moves: Moves) -> None:
    side = state.side
    fleet, roster = state.fleets[side], setup.rosters[side]
    can_advise = not fleet.has_tried_tactic and flag_dice(setup, state, side) > 0
    if can_advise and best_staff(setup, state, side, Duty.ADVISE):
        allow(moves, ActionKind.ADVISE)
    if best_staff(setup, state, side, Duty.ORGANISE):
        allow(moves, ActionKind.ORGANISE)
        if fleet.stress > 0:
            allow(moves, ActionKind.CALM)
    if best_staff(setup, state, side, Duty.ANALYSE):
        for kind in range(ActionKind.IDENTIFY, ActionKind.NEUTRALISE + 1):
            _offer_edges(state, side, kind, Span.ROUND, moves)
            _offer_edges(state, side, kind, Span.BATTLE, moves)
    if best_staff(setup, state, side, Duty.RALLY):
        for element, formation in enumerate(fleet.elements):
            if formation.collapsed:
                allow(moves, ActionKind.REGROUP, element)
            elif formation.totals.broken:
                for place in range(roster.slot_count):
                    if formation.stacks[roster.slots[place]].free[Condition.BROKEN]:
                        allow(moves, ActionKind.RALLY, element, roster.slots[place])


@compiled
def _offer_edges(state: State, side: int, kind: int, span: Span, moves: Moves) -> None:
    """Only what would change something, and the whole fleet only for more than one element."""
    changed = 0
    for element in range(IN_LINE):
        edge = edge_at_stake(state, side, kind, element)
        if edge_after(edge, kind, span) != edge:
            changed += 1
            allow(moves, kind, element, span)
    if changed > 1:
        allow(moves, kind, WHOLE_FLEET, span)


@compiled
def offer_staff(setup: Setup, state: State, moves: Moves) -> None:
    side, duty = state.task.side, duty_of(parts_of(state.task.action)[0])
    for officer in range(FIRST_STAFF, MAX_OFFICERS):
        if may_take(setup, state.fleets[side], setup.rosters[side], officer, duty):
            allow(moves, ActionKind.ASSIGN, officer)


@compiled
def assign(setup: Setup, state: State, officer: int, log: Log) -> None:
    """Advice is a flat bonus. Every other action is rolled for."""
    task, fleet = state.task, state.fleets[state.task.side]
    if parts_of(task.action)[0] == ActionKind.ADVISE:
        fleet.officers[officer].duties[Duty.ADVISE] += 1
        fleet.advice = min(MAX_RATING, fleet.advice + setup.rulings.advice_bonus)
        emit(log, EventKind.ADVISED, task.side, officer, fleet.advice)
        clear(task)
    else:
        task.step, task.officer = Step.STAFF_ROLL, officer


@compiled
def roll_staff(setup: Setup, state: State, dice: Dice, log: Log) -> None:
    side, officer = state.task.side, state.task.officer
    kind, actor, option, _ = parts_of(state.task.action)
    state.fleets[side].officers[officer].duties[duty_of(kind)] += 1
    clear(state.task)
    count, needed = (
        setup.rosters[side].dice[officer],
        difficulty_of(setup.rulings, kind, actor, option),
    )
    scored = roll_character(dice, purpose(Step.STAFF_ROLL, side), setup.rulings, count)
    emit(log, EventKind.STAFF, side, officer, scored, needed)
    if scored >= needed:
        _succeed(setup, state, side, kind, actor, option, log)


@compiled
def _succeed(
    setup: Setup, state: State, side: int, kind: int, actor: int, option: int, log: Log
) -> None:
    fleet = state.fleets[side]
    match kind:
        case ActionKind.ORGANISE:
            fleet.free_cohesion = min(MAX_RATING, fleet.free_cohesion + 1)
        case ActionKind.CALM:
            add_stress(state, side, -1, log)
        case ActionKind.RALLY:
            mend(setup, state, side, actor, option, Condition.BROKEN, Condition.DISRUPTED)
        case ActionKind.REGROUP:
            fleet.elements[actor].collapsed = False
        case _:
            affected = state.fleets[1 - side if kind == ActionKind.NEUTRALISE else side]
            for element in range(IN_LINE):
                if actor in (element, WHOLE_FLEET):
                    _change_edge(affected.elements[element], kind, option)


@compiled
def _change_edge(formation: Formation, kind: int, span: int) -> None:
    if kind == ActionKind.OVERCOME:
        formation.disadvantage = edge_after(formation.disadvantage, kind, span)
    else:
        formation.advantage = edge_after(formation.advantage, kind, span)
