"""What each legal move is for, as doctrine, house rules and the script's goals read it."""

from ....rules.core import compiled
from ....rules.missions.codes import NOBODY
from ....rules.missions.records import Intent
from .actions import ActionKind, parts_of
from .codes import IN_LINE, WHOLE_FLEET, Element, Phase, Step
from .facts import headquarters, piece_of, where
from .records import Setup, State
from .results import targets_for
from .withdrawal import can_withdraw, is_told_to_withdraw


@compiled
def intend(setup: Setup, state: State, action: int, intent: Intent) -> None:
    """Of the choices within a step, only aiming and restoring are anyone's moves."""
    kind, actor, _, target = parts_of(action)
    side = state.side
    if kind == ActionKind.AIM:
        side = state.task.side
        intent.actor, intent.target = piece_of(side, state.task.element), piece_of(1 - side, target)
    elif kind == ActionKind.RESTORE:
        intent.actor = piece_of(side, actor)
    elif state.task.step != Step.NONE:
        return
    elif state.phase == Phase.PLANNING:
        _intend_plan(state, kind, actor, target, intent)
    elif kind == ActionKind.PASS:
        intent.actor = _lingering(setup, state)
    else:
        _intend_order(state, kind, actor, target, intent)


@compiled
def _intend_plan(state: State, kind: int, actor: int, target: int, intent: Intent) -> None:
    """A plan is the move of the element that it concerns, or else of the Headquarters."""
    side = state.side
    match kind:
        case ActionKind.PASS | ActionKind.APPOINT:
            intent.actor = NOBODY
        case ActionKind.TRANSFER:
            intent.actor, intent.is_move = piece_of(side, actor), True
            intent.place = 0 if target == Element.TRAIN else target + 1
            intent.x, intent.y = where(side, target)
        case ActionKind.SUPPORT:
            intent.actor = piece_of(side, Element.TRAIN)
        case ActionKind.REFORM | ActionKind.REGROUP | ActionKind.RALLY:
            intent.actor = piece_of(side, actor)
        case ActionKind.TACTIC | ActionKind.IDENTIFY | ActionKind.OVERCOME:
            is_general = actor == WHOLE_FLEET
            intent.actor = headquarters(state, side) if is_general else piece_of(side, actor)
        case _:
            intent.actor = headquarters(state, side)


@compiled
def _lingering(setup: Setup, state: State) -> int:
    """An element that doctrine tells to withdraw. To give no more orders is to keep it there."""
    for element in range(IN_LINE):
        is_able = can_withdraw(state.fleets[state.side].elements[element])
        if is_able and is_told_to_withdraw(setup, state, state.side, element):
            return piece_of(state.side, element)
    return NOBODY


@compiled
def _intend_order(state: State, kind: int, actor: int, target: int, intent: Intent) -> None:
    side = state.side
    element = int(state.fleets[side].officers[actor].element) if kind == ActionKind.DUEL else actor
    intent.actor = piece_of(side, element)
    match kind:
        case ActionKind.WITHDRAW:
            intent.retreat = 1.0
        case ActionKind.BREAK_CONTACT | ActionKind.DEFEND:
            intent.retreat = 0.5
        case ActionKind.BARRAGE:
            intent.target = piece_of(1 - side, target)
        case ActionKind.DUEL:
            intent.target = piece_of(1 - side, element)
        case _:
            targets = targets_for(state.fleets[1 - side], element)
            for enemy in range(IN_LINE):
                if targets == 1 << enemy:
                    intent.target = piece_of(1 - side, enemy)
