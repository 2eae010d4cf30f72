"""The moves that a mission rules out, beyond those that it rules out in every game."""

from ....rules.core import Moves, compiled
from ....rules.missions.codes import DoctrineKind, RuleEffect
from ....rules.missions.conditions import has_effect
from ....rules.missions.facts import has_doctrine
from ....rules.missions.records import Situation
from .actions import ACTIONS, ActionKind, parts_of
from .codes import NOWHERE, TOKENS, Phase, Step
from .facts import VOCABULARY, look
from .house_rules import binds_blip
from .intents import actor_of, is_known_unit, kinds_of
from .leaving import is_withdrawing
from .picking import can_act, can_move
from .records import Setup, State
from .tasks import top
from .tokens import is_aboard, listing_of

_MOVE_BITS = VOCABULARY.move_bits(ACTIONS)


@compiled
def _must_be_picked(setup: Setup, state: State, token: int) -> bool:
    """Or a unit could keep safe by staying off the ship, and shirk its doctrine by standing by."""
    if not is_aboard(state, token):
        return setup.mission.goal_count > 0
    if not (is_known_unit(state, token) and can_move(state, token)):
        return False
    listing = listing_of(state, token)
    is_escort = state.phase == Phase.MOVE and has_doctrine(
        setup.mission, DoctrineKind.GUARD, listing
    )
    return is_escort or is_withdrawing(setup, state, listing)


@compiled
def _may_pass(setup: Setup, state: State, moves: Moves) -> bool:
    if state.phase != Phase.MOVE and state.phase != Phase.SHOOT:
        return True
    if state.task_count > 0:
        task = top(state)
        is_outside = task.step == Step.MOVE and not is_aboard(state, task.token)
        has_a_way_in = parts_of(moves.actions[0])[0] in (ActionKind.SQUARE, ActionKind.ZONE)
        return not (setup.mission.goal_count > 0 and is_outside and has_a_way_in)
    for token in range(state.side * TOKENS, (state.side + 1) * TOKENS):
        if _must_be_picked(setup, state, token) and can_act(setup, state, token):
            return False
    return True


@compiled
def _is_forbidden_to_a_blip(setup: Setup, state: State, action: int) -> bool:
    """A false blip, or one with no identity, can't do what no unit that it may be could."""
    mission, kinds = setup.mission, int(_MOVE_BITS[action]) | kinds_of(state, action)
    token = actor_of(setup, state, action) if kinds else NOWHERE
    if token == NOWHERE or is_known_unit(state, token):
        return False
    for number in range(mission.rule_count):
        rule = mission.rules[number]
        if rule.effect == RuleEffect.FORBID and rule.subjects & kinds:
            situation = Situation()
            look(setup, state, situation)
            if binds_blip(setup, state, situation, number, token):
                return True
    return False


@compiled
def restrict(setup: Setup, state: State, moves: Moves) -> None:
    """If no move would be left, the list stays as it is."""
    may_pass, kept = _may_pass(setup, state, moves), 0
    forbids = has_effect(setup.mission, RuleEffect.FORBID)
    for place in range(moves.count):
        action = moves.actions[place]
        if parts_of(action)[0] == ActionKind.PASS:
            is_kept = may_pass
        else:
            is_kept = not (forbids and _is_forbidden_to_a_blip(setup, state, action))
        if is_kept:
            moves.actions[kept] = action
            kept += 1
    moves.count = kept if kept else moves.count
