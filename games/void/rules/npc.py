"""What the GM may choose, and carrying it out."""

from ....rules.core import Dice, Log, Moves, compiled, emit, total
from ....rules.missions.codes import NOBODY
from .actions import WAYS, ActionKind, allow
from .attacks import open_fire
from .codes import (
    CRITICALS,
    FIRST_NPC,
    PLAYER,
    REROLL,
    Aspect,
    Bearing,
    Cover,
    Critical,
    EventKind,
    Fate,
    NpcFire,
    Range,
    Step,
)
from .damage import criticals_marked, criticals_to_lose, mark_critical, mark_weapon_offline
from .facts import NPC_REPAIR, modifier, take_rerolls
from .geometry import is_armed, is_fighting, is_lined_up, is_ready, needs_loading, reveal
from .records import Setup, Ship, State
from .tasks import push
from .void_moves import still_answers

REPAIR_DIE = 10


@compiled
def can_fire(setup: Setup, state: State, ship: int, weapon: int) -> bool:
    lined_up = is_lined_up(setup.designs[ship].weapons[weapon], state, ship, PLAYER)
    return lined_up and is_ready(setup, state, ship, weapon)


@compiled
def can_steer(ship: Ship) -> bool:
    return is_fighting(ship) and not ship.drifting and ship.cover != Cover.SILENT


@compiled
def offer_orders(setup: Setup, state: State, index: int, moves: Moves) -> None:
    """The one thing that a ship does in the NPC side's turn."""
    ship = state.ships[index]
    allow(moves, ActionKind.PASS)
    if setup.rulings.npc_fire == NpcFire.EVERY_ROUND:
        _offer_shots(setup, state, index, moves)
    if not ship.surprised:
        _offer_manoeuvres(ship, index, moves)
    if ship.cover == Cover.SILENT:
        if ship.disarmed:
            allow(moves, ActionKind.NPC_REPAIR, index)
        return
    if ship.cover != Cover.NONE:
        allow(moves, ActionKind.BREAK_COVER, index)
    if ship.disarmed and not ship.has_run_silent:
        allow(moves, ActionKind.RUN_SILENT, index)
    if ship.drifting:
        allow(moves, ActionKind.WARP, index)
    if setup.rulings.npc_reignite and ship.shields < setup.designs[index].shields:
        allow(moves, ActionKind.REIGNITE, index)


@compiled
def offer_hard_moves(setup: Setup, state: State, moves: Moves) -> None:
    allow(moves, ActionKind.PASS)
    for index in range(FIRST_NPC, setup.npc_end):
        ship = state.ships[index]
        _offer_shots(setup, state, index, moves)
        _offer_manoeuvres(ship, index, moves)
        if can_steer(ship) and ship.range == Range.BOARDING and state.command.boarders_due == 0:
            allow(moves, ActionKind.SEND_BOARDERS, index)
    if state.command.criticals[Critical.FIRE]:
        allow(moves, ActionKind.BURN)


@compiled
def _offer_shots(setup: Setup, state: State, index: int, moves: Moves) -> None:
    if not is_armed(state.ships[index]):
        return
    for weapon in range(setup.designs[index].weapon_count):
        if can_fire(setup, state, index, weapon):
            for target in range(FIRST_NPC):
                if is_fighting(state.ships[target]):
                    allow(moves, ActionKind.NPC_FIRE, index, weapon, target)


@compiled
def _offer_manoeuvres(ship: Ship, index: int, moves: Moves) -> None:
    if not can_steer(ship):
        return
    if ship.aspect != Aspect.PARALLEL:
        allow(moves, ActionKind.TURN, index, Aspect.PARALLEL)
        return
    allow(moves, ActionKind.TURN, index, Aspect.CLOSING)
    allow(moves, ActionKind.TURN, index, Aspect.AWAY)
    allow(moves, ActionKind.CIRCLE, index, 0)
    allow(moves, ActionKind.CIRCLE, index, 1)


@compiled
def offer_return_fire(setup: Setup, state: State, index: int, moves: Moves) -> None:
    """A gun that bears must answer. A weapon with few shots may be kept back."""
    design, must_answer = setup.designs[index], False
    for weapon in range(design.weapon_count if still_answers(setup, state, index) else 0):
        if can_fire(setup, state, index, weapon):
            allow(moves, ActionKind.NPC_FIRE, index, weapon, PLAYER)
            must_answer |= not needs_loading(design.weapons[weapon])
    if not must_answer:
        allow(moves, ActionKind.PASS)


@compiled
def return_fire(setup: Setup, state: State, index: int, weapon: int, log: Log) -> None:
    open_fire(setup, state, index, weapon, PLAYER, log)
    emit(log, EventKind.RETURNED_FIRE, index, weapon, not is_armed(state.ships[index]))


@compiled
def offer_criticals(setup: Setup, state: State, moves: Moves) -> None:
    command = state.command
    for critical in range(CRITICALS):
        if not command.criticals[critical]:
            allow(moves, ActionKind.MARK_CRITICAL, option=critical)
    for weapon in range(setup.designs[PLAYER].weapon_count):
        if not command.offline[weapon]:
            allow(moves, ActionKind.MARK_OFFLINE, option=weapon)
    # Any Critical that finishes the ship does as well as another, so nobody is asked.
    if criticals_marked(command) + 1 >= criticals_to_lose(setup):
        moves.count = min(moves.count, 1)


@compiled
def give_order(
    setup: Setup, state: State, kind: int, index: int, option: int, target: int, log: Log
) -> None:
    ship = state.ships[index]
    if ActionKind.TURN <= kind <= ActionKind.BREAK_COVER:
        reveal(state, index, log)
    match kind:
        case ActionKind.NPC_FIRE:
            open_fire(setup, state, index, option, target, log)
        case ActionKind.TURN:
            ship.aspect = Aspect(option)
        case ActionKind.CIRCLE:
            ship.bearing = circled(ship.bearing, option)
        case ActionKind.SEND_BOARDERS:
            state.command.boarders_from = index
            state.command.boarders_due = setup.rulings.boarder_rounds + 1
        case ActionKind.RUN_SILENT:
            ship.seen_to_hide = ship.cover == Cover.NONE
            ship.cover, ship.has_run_silent = Cover.SILENT, True
        case ActionKind.NPC_REPAIR:
            push(state, Step.REPAIR_ROLL, index)
        case ActionKind.REIGNITE:
            push(state, Step.SHIELD_ROLL, index)
        case ActionKind.WARP:
            _jump_to_warp(setup, state, index, log)
        case ActionKind.BURN:
            push(state, Step.FIRE_ROLL)
        case ActionKind.MARK_CRITICAL:
            mark_critical(state, Critical(option), log)
        case ActionKind.MARK_OFFLINE:
            mark_weapon_offline(state, option, log)


@compiled
def circled(bearing: Bearing, way: int) -> Bearing:
    return Bearing((bearing + WAYS[way]) % 4)


@compiled
def _jump_to_warp(setup: Setup, state: State, index: int, log: Log) -> None:
    ship, explodes = state.ships[index], setup.rulings.gravity_well
    ship.fate = Fate.DESTROYED if explodes else Fate.WARPED
    emit(log, EventKind.WARPED, index, explodes)
    if explodes and ship.range == Range.BOARDING:
        for target in range(FIRST_NPC - 1, -1, -1):
            if is_fighting(state.ships[target]):
                push(state, Step.BLAST_ROLL, target=target)


@compiled
def repair_needs(setup: Setup, state: State, index: int) -> int:
    return setup.rulings.npc_repair - modifier(setup, state, NPC_REPAIR, index, NOBODY)


@compiled
def _repair_works(setup: Setup, state: State, index: int, why: int, dice: Dice, log: Log) -> bool:
    rolled = total(dice, why, 1, REPAIR_DIE)
    works = rolled >= repair_needs(setup, state, index)
    emit(log, EventKind.NPC_REPAIR, index, rolled, works)
    return works


@compiled
def roll_repair(setup: Setup, state: State, index: int, dice: Dice, log: Log) -> None:
    repaired = _repair_works(setup, state, index, Step.REPAIR_ROLL, dice, log)
    if take_rerolls(setup, state, NPC_REPAIR, index, NOBODY, not repaired, log):
        repaired = _repair_works(setup, state, index, REROLL, dice, log)
    if repaired:
        state.ships[index].disarmed = False
    if repaired and setup.rulings.repair_reveals:  # or it could hide, unbeaten, until time ran out
        reveal(state, index, log)
