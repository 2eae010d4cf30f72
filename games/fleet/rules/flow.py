"""The game contract's steps: who moves, what they may do, and doing it."""

from ....rules.core import CHANCE, OVER, Dice, Log, Moves, compiled
from .actions import DEFIANT, ActionKind, parts_of
from .choices import choose, chooser, offer_choices
from .codes import Effect, ElementOrder, Phase, Step
from .execution import give_order, offer_orders
from .melee import roll_melee
from .planning import cohesion_of, make_plan, offer_plans, roll_tactic
from .pools import unit_dice
from .records import Setup, State
from .results import roll_defend, roll_duel, roll_order
from .rounds import pass_turn, proceed, roll_initiative, roll_tie
from .staff import roll_staff
from .tasks import begin

STAGES_PER_ROUND = 6


@compiled
def mover(setup: Setup, state: State) -> int:
    if state.task.step >= Step.INITIATIVE_ROLL:
        return CHANCE
    if state.task.step != Step.NONE:
        return chooser(setup, state)
    return OVER if state.phase == Phase.OVER else state.side


@compiled
def stage(setup: Setup, state: State) -> int:
    """Initiative, each side's Planning, each side's Execution, and all of Results."""
    within = 0
    if state.phase >= Phase.RESULTS:
        within = STAGES_PER_ROUND - 1
    elif state.phase != Phase.INITIATIVE:
        within = 2 * state.phase - (state.side != state.winner)
    return STAGES_PER_ROUND * state.round_number + within


@compiled
def legal(setup: Setup, state: State, moves: Moves) -> None:
    if state.task.step != Step.NONE:
        offer_choices(setup, state, moves)
    elif state.phase == Phase.PLANNING:
        offer_plans(setup, state, moves)
    else:
        offer_orders(setup, state, moves)


@compiled
def candidates(setup: Setup, state: State, moves: Moves) -> None:
    legal(setup, state, moves)
    kept = 0
    for place in range(moves.count):
        if not _can_wait(setup, state, moves.actions[place]):
            moves.actions[kept] = moves.actions[place]
            kept += 1
    moves.count = kept


@compiled
def _can_wait(setup: Setup, state: State, action: int) -> bool:
    """Whether an action would do at least as well later in the phase, or not at all."""
    kind, actor, option, _ = parts_of(action)
    if ActionKind.BREAK_CONTACT <= kind <= ActionKind.DEFEND:
        return option == DEFIANT and cohesion_of(state.fleets[state.side]) > 0
    if kind == ActionKind.TACTIC and setup.tactics[option].effect != Effect.STRESS:
        return (
            unit_dice(setup, state, state.side, actor, ElementOrder(setup.tactics[option].effect))
            == 0
        )
    return False


@compiled
def apply(setup: Setup, state: State, action: int, log: Log) -> None:
    kind, actor, option, target = parts_of(action)
    if state.task.step != Step.NONE:
        choose(setup, state, kind, actor, option, target, log)
    elif kind == ActionKind.PASS:
        pass_turn(setup, state)
    elif kind < ActionKind.ADVISE:
        make_plan(setup, state, kind, actor, option, target, log)
    elif kind < ActionKind.BREAK_CONTACT:
        begin(state, Step.ASSIGN_STAFF, state.side).action = action
    else:
        give_order(setup, state, kind, actor, option, target, log)
    proceed(setup, state, log)


@compiled
def roll(setup: Setup, state: State, dice: Dice, log: Log) -> None:
    match state.task.step:
        case Step.INITIATIVE_ROLL:
            roll_initiative(setup, state, dice, log)
        case Step.TIE_ROLL:
            roll_tie(state, dice, log)
        case Step.TACTIC_ROLL:
            roll_tactic(setup, state, dice, log)
        case Step.STAFF_ROLL:
            roll_staff(setup, state, dice, log)
        case Step.ORDER_ROLL:
            roll_order(setup, state, dice, log)
        case Step.DEFEND_ROLL:
            roll_defend(setup, state, dice, log)
        case Step.MELEE_ROLL:
            roll_melee(setup, state, dice, log)
        case _:
            roll_duel(setup, state, dice, log)
    proceed(setup, state, log)
