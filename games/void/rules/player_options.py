"""What the players may choose: their moves, and the options that a rolled move opens."""

from ....rules.core import Moves, compiled
from .actions import ActionKind, allow
from .codes import (
    CREW,
    CRITICALS,
    FIRST_NPC,
    PLAYER,
    Beachhead,
    Bearing,
    Critical,
    HeadingChange,
    Mount,
    Objective,
    Range,
    Step,
)
from .geometry import (
    is_alongside,
    is_armed,
    is_exposed,
    is_lined_up,
    is_ready,
    is_seen,
    needs_loading,
)
from .records import Setup, State, Task


@compiled
def offer_moves(setup: Setup, state: State, moves: Moves) -> None:
    criticals = state.command.criticals
    allow(moves, ActionKind.PASS)
    for target in range(FIRST_NPC, setup.npc_end):
        ship = state.ships[target]
        if is_seen(state, ship):
            _offer_shots(setup, state, target, moves)
            if ship.range <= Range.AUGURY and not criticals[Critical.AUGURY]:
                allow(moves, ActionKind.LOCK, target=target)
            if ship.range == Range.BOARDING and not criticals[Critical.CREW]:
                allow(moves, ActionKind.BOARD, target=target)
    if not criticals[Critical.ENGINARIUM]:
        allow(moves, ActionKind.HEADING)
        if state.round.wide_turn == HeadingChange.NONE:
            allow(moves, ActionKind.WIDE_TURN, option=0)
            allow(moves, ActionKind.WIDE_TURN, option=1)
    if not criticals[Critical.THRUSTERS]:
        allow(moves, ActionKind.THRUSTERS)
    if not criticals[Critical.AUGURY]:
        allow(moves, ActionKind.SWEEP)
    if not criticals[Critical.CREW]:
        allow(moves, ActionKind.BRACE)
        if state.command.boarders_due > 0:
            allow(moves, ActionKind.REPEL)
        _offer_if_it_has_options(setup, state, ActionKind.REFIT, moves)
    _offer_if_it_has_options(setup, state, ActionKind.REPAIR, moves)


@compiled
def _offer_shots(setup: Setup, state: State, target: int, moves: Moves) -> None:
    design = setup.designs[PLAYER]
    for weapon in range(design.weapon_count):
        lined_up = is_lined_up(design.weapons[weapon], state, PLAYER, target)
        if lined_up and is_ready(setup, state, PLAYER, weapon):
            allow(moves, ActionKind.FIRE, option=weapon, target=target)


@compiled
def _offer_if_it_has_options(setup: Setup, state: State, kind: ActionKind, moves: Moves) -> None:
    before = moves.count
    if kind == ActionKind.REFIT:
        _offer_refits(setup, state, moves)
    else:
        _offer_repairs(setup, state, moves)
    if moves.count > before:
        moves.count = before
        allow(moves, kind)


@compiled
def offer_options(setup: Setup, state: State, task: Task, moves: Moves) -> None:
    """The choices at one of the players' pending steps; none if it has become moot."""
    match task.step:
        case Step.OFFICER:
            _offer_officers(setup, state, moves)
        case Step.SPEND_LOCK:
            allow(moves, ActionKind.PASS)
            if has_lock(state, task.target):
                allow(moves, ActionKind.SPEND_LOCK)
        case Step.SPEND_BRACE:
            allow(moves, ActionKind.PASS)
            if state.command.brace > 0:
                allow(moves, ActionKind.SPEND_BRACE)
        case Step.ENEMY_CRITICAL:
            if is_exposed(state.ships[task.target]):
                allow(moves, ActionKind.INFLICT_CRITICAL)
                if task.full:
                    allow(moves, ActionKind.PASS)
        case Step.THRUSTERS:
            _offer_thrusts(setup, state, moves)
        case Step.RAM_BROADSIDE:
            _offer_broadsides(setup, state, task.target, moves)
        case Step.HEADING:
            for turn in range(HeadingChange.STARBOARD, HeadingChange.PORT + 1):
                allow(moves, ActionKind.COME_TO, option=turn)
        case Step.PUSH_ONWARD | Step.HARRY:
            _offer_push(setup, state, task, moves)
        case Step.REFIT:
            _offer_refits(setup, state, moves)
        case _:
            _offer_repairs(setup, state, moves)


@compiled
def has_lock(state: State, target: int) -> bool:
    return state.command.lock > 0 and state.command.lock_target == target


@compiled
def _offer_officers(setup: Setup, state: State, moves: Moves) -> None:
    """The nameless crew step in only for moves that the officers are too few to make."""
    for officer in range(setup.officer_count):
        if not state.round.has_acted[officer]:
            allow(moves, ActionKind.OFFICER, option=officer)
    if moves.count <= state.round.moves_left:
        allow(moves, ActionKind.OFFICER, option=CREW)


@compiled
def _offer_thrusts(setup: Setup, state: State, moves: Moves) -> None:
    allow(moves, ActionKind.STOP)
    for target in range(FIRST_NPC, setup.npc_end):
        ship = state.ships[target]
        if is_seen(state, ship):
            allow(
                moves,
                ActionKind.RAM if ship.range == Range.BOARDING else ActionKind.CLOSE,
                target=target,
            )
            if ship.range != Range.BEYOND:
                allow(moves, ActionKind.OPEN, target=target)
            if ship.bearing == Bearing.STARBOARD or ship.bearing == Bearing.PORT:
                allow(moves, ActionKind.POWER_PAST, target=target)


@compiled
def _offer_broadsides(setup: Setup, state: State, target: int, moves: Moves) -> None:
    design = setup.designs[PLAYER]
    allow(moves, ActionKind.PASS)
    for weapon in range(design.weapon_count):
        mount = design.weapons[weapon].mount
        side_on = mount == Mount.BROADSIDE or mount == Mount.DORSAL
        if side_on and is_ready(setup, state, PLAYER, weapon) and is_exposed(state.ships[target]):
            allow(moves, ActionKind.FIRE, option=weapon, target=target)


@compiled
def _offer_push(setup: Setup, state: State, task: Task, moves: Moves) -> None:
    """Not pushing onward gives the 10-14 result: a Critical in attack, no more in defence."""
    if task.step == Step.HARRY:
        allow(moves, ActionKind.PASS)
    if is_alongside(state.ships[task.target]):
        allow(moves, ActionKind.INFLICT_CRITICAL)
        if beachhead_is_offered(setup, state, task.target):
            allow(moves, ActionKind.BEACHHEAD)


@compiled
def beachhead_is_offered(setup: Setup, state: State, target: int) -> bool:
    if setup.rulings.beachhead == Beachhead.ANY_SHIP or setup.mission.goal_count:
        return True
    if setup.objective == Objective.HUNT and target != setup.quarry:
        return False
    for other in range(FIRST_NPC, setup.npc_end):
        if other != target and is_armed(state.ships[other]):
            return False
    return True


@compiled
def _offer_refits(setup: Setup, state: State, moves: Moves) -> None:
    design = setup.designs[PLAYER]
    for weapon in range(design.weapon_count):
        if needs_loading(design.weapons[weapon]) and state.ships[PLAYER].shots[weapon] == 0:
            allow(moves, ActionKind.RELOAD, option=weapon)
    if state.command.fuel_penalty > 0:
        allow(moves, ActionKind.FEED_ENGINE)


@compiled
def _offer_repairs(setup: Setup, state: State, moves: Moves) -> None:
    ship, design, command = state.ships[PLAYER], setup.designs[PLAYER], state.command
    if ship.shields < design.shields and not command.criticals[Critical.SHIELD_GENERATOR]:
        allow(moves, ActionKind.RESTORE_SHIELDS)
    if ship.hull < design.hull:
        allow(moves, ActionKind.RESTORE_HULL)
    for critical in range(CRITICALS):
        if command.criticals[critical]:
            allow(moves, ActionKind.UNDO_CRITICAL, option=critical)
    for weapon in range(design.weapon_count):
        if command.offline[weapon]:
            allow(moves, ActionKind.UNDO_OFFLINE, option=weapon)


@compiled
def offer_ally_fire(setup: Setup, state: State, ally: int, moves: Moves) -> None:
    design = setup.designs[ally]
    allow(moves, ActionKind.PASS)
    for weapon in range(design.weapon_count):
        for target in range(FIRST_NPC, setup.npc_end):
            lined_up = is_lined_up(design.weapons[weapon], state, ally, target)
            if (
                lined_up
                and is_exposed(state.ships[target])
                and is_ready(setup, state, ally, weapon)
            ):
                allow(moves, ActionKind.ALLY_FIRE, ally, weapon, target)
