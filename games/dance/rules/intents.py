"""What each legal move is for, as doctrine and house rules read it."""

from ....rules.core import compiled
from ....rules.missions.records import Intent
from .actions import ActionKind, is_close_attack, is_extended, parts_of, ships_in
from .codes import Harm, Phase, Range, Step
from .facts import CLOSE_QUARTERS, is_in_close_quarters
from .helm import borne_on
from .house_rules import can_see
from .records import Setup, State
from .sets import first, rest

_WAYS_OUT = ActionKind.RUN, ActionKind.SLIP_AWAY, ActionKind.BREAK_FREE


@compiled
def _approach(setup: Setup, state: State, enemies: int, intent: Intent) -> None:
    """A ship may go after any enemy that it could see from short range."""
    intent.target, intent.other_targets, intent.is_approach = first(enemies), rest(enemies), True
    while enemies:
        intent.is_approach &= can_see(setup, state, intent.actor, first(enemies), Range.SHORT)
        enemies = rest(enemies)


@compiled
def intend(setup: Setup, state: State, action: int, intent: Intent) -> None:
    kind, _, option, target = parts_of(action)
    turn = state.turn
    if kind == ActionKind.CHASE:
        intent.actor = target
        _approach(setup, state, 1 << turn.actor, intent)
    if state.aftermath.step != Harm.NONE or state.task.step == Step.GIVE_CHASE:
        return
    intent.actor, ship = turn.shooter, state.ships[turn.shooter]
    if kind == ActionKind.ENGAGE:
        _approach(setup, state, ships_in(option), intent)
    elif kind == ActionKind.BEAR or kind == ActionKind.BEAR_SHORT:
        _approach(setup, state, borne_on(setup, state, state.task.target), intent)
        is_close = kind == ActionKind.BEAR_SHORT or is_in_close_quarters(ship)
        intent.is_move, intent.place = True, CLOSE_QUARTERS if is_close else 0
    elif kind == ActionKind.FIRE or kind == ActionKind.SALVO or is_close_attack(kind):
        intent.target = target
    elif turn.phase == Phase.HELM and not ship.faltered:
        # Extended actions come first, so they don't hold up a ship that is leaving.
        intent.retreat = 1.0 if kind in _WAYS_OUT or is_extended(kind) else 0.0
