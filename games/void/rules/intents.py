"""What each legal move is for, as doctrine, house rules and the script's goals read it."""

from ....rules.core import compiled
from ....rules.missions.codes import NOBODY
from ....rules.missions.records import Intent
from .actions import WAYS, ActionKind, parts_of
from .codes import FIRST_NPC, PLAYER, Aspect, Bearing, Cover, HeadingChange, Phase, Range, Step
from .geometry import after_turn, closing_rate, drifted, is_armed, players_aspect
from .records import Setup, Ship, State
from .tasks import top

_AIMED = (
    ActionKind.FIRE, ActionKind.BOARD, ActionKind.LOCK, ActionKind.RAM, ActionKind.ALLY_FIRE,
    ActionKind.NPC_FIRE,
)  # fmt: skip


@compiled
def intend(setup: Setup, state: State, action: int, intent: Intent) -> None:
    kind, ship, option, target = parts_of(action)
    if kind >= ActionKind.BURN:
        return
    intent.actor = ship
    if kind in _AIMED or kind == ActionKind.SEND_BOARDERS:
        intent.target = target
    elif kind == ActionKind.BEACHHEAD or kind == ActionKind.INFLICT_CRITICAL:
        intent.target = top(state).target
    elif kind == ActionKind.PASS and state.task_count == 0:
        intent.actor = state.round.actor
    elif kind == ActionKind.PASS and top(state).step >= Step.HARD_MOVE:
        intent.actor = NOBODY
    is_its_turn = state.task_count == 0 and state.round.phase == Phase.NPC
    if intent.actor >= FIRST_NPC and (is_its_turn or kind == ActionKind.TURN):
        _npc_course(state.ships[intent.actor], kind, option, intent)
    elif intent.actor == PLAYER:
        intent.retreat = _players_retreat(setup, state, kind, option)


@compiled
def _npc_course(ship: Ship, kind: int, option: int, intent: Intent) -> None:
    """A ship that is already running may do anything that keeps it so."""
    aspect = Aspect(option) if kind == ActionKind.TURN else ship.aspect
    rate = 0 if ship.drifting else closing_rate(aspect)
    intent.is_move, intent.x = True, drifted(ship.range, rate)
    if ship.drifting:
        intent.retreat = 1.0 if kind == ActionKind.WARP else 0.0
    elif kind == ActionKind.RUN_SILENT:
        intent.retreat = 0.0
    elif ship.cover != Cover.NONE:
        intent.retreat = 1.0 if kind == ActionKind.BREAK_COVER else 0.0
    else:
        intent.retreat = aspect / Aspect.AWAY


@compiled
def _opening(setup: Setup, state: State, turn: HeadingChange) -> float:
    """How far the players would be heading away from the armed ships near them, from 0 to 1."""
    away, count = 0.0, 0
    for index in range(FIRST_NPC, setup.npc_end):
        ship = state.ships[index]
        if is_armed(ship):
            weight = 1 + Range.BEYOND - ship.range
            away += weight * players_aspect(Bearing(after_turn(ship.bearing, turn))) / Aspect.AWAY
            count += weight
    return away / count if count else 1.0


@compiled
def _players_retreat(setup: Setup, state: State, kind: int, option: int) -> float:
    now = _opening(setup, state, state.round.wide_turn)
    if kind == ActionKind.WIDE_TURN:
        return 0.5 * max(0.0, _opening(setup, state, HeadingChange(WAYS[option])) - now)
    if kind == ActionKind.COME_TO:
        return _opening(setup, state, HeadingChange((option + state.round.wide_turn) % 4))
    if kind == ActionKind.HEADING:
        return 1.0 if now < 0.5 else 0.0
    if kind == ActionKind.THRUSTERS:
        return 0.5 * (now >= 0.5)
    return 1.0 if kind == ActionKind.OPEN else 0.0
