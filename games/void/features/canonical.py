"""What the solver may clear, because no later rule reads it."""

from ....rules.core import clear, compiled
from ..rules.codes import (
    FIRST_NPC,
    MAX_WEAPONS,
    Aspect,
    Bearing,
    Cover,
    HeadingChange,
    Objective,
    Phase,
    Range,
)
from ..rules.geometry import is_fighting
from ..rules.records import Setup, Ship, State


@compiled
def canonicalise(setup: Setup, state: State) -> None:
    # A pending step may read any ship: even a wreck still fires its return shot.
    if state.task_count > 0:
        return
    for index in range(setup.npc_end):
        ship, fate = state.ships[index], state.ships[index].fate
        ship.seen_to_hide = False
        if not is_fighting(ship):
            clear(ship)
            ship.fate = fate
    if state.round_number >= setup.rulings.round_limit and state.round.phase != Phase.PLAYERS:
        _clear_the_players_plans(state)
        if state.round.phase == Phase.NPC:
            _clear_in_the_last_phase(setup, state)


@compiled
def _clear_the_players_plans(state: State) -> None:
    """They will make no more moves, so there will be no more hard moves either."""
    command = state.command
    command.lock = command.lock_target = command.fuel_penalty = command.boarders_from = 0
    command.sweep_bonus = False
    if command.boarders_due > 1:  # too late to strike
        command.boarders_due = 0


@compiled
def _clear_in_the_last_phase(setup: Setup, state: State) -> None:
    """Nothing can hit an NPC ship now, and range matters only to a shot or a getaway."""
    drift_matters = False
    for index in range(setup.npc_end):
        ship, has_acted = state.ships[index], index < state.round.actor
        if has_acted:
            for weapon in range(MAX_WEAPONS):
                ship.shots[weapon] = 0
        if index < FIRST_NPC or not is_fighting(ship):
            continue
        ship.hull, ship.shields_down = 0, False
        if has_acted or not setup.rulings.npc_reignite:
            ship.shields = 0
        if _may_break_off(setup, ship):
            drift_matters = True
        elif has_acted:
            ship.range, ship.bearing, ship.aspect = Range.BOARDING, Bearing.FORE, Aspect.CLOSING
            ship.cover, ship.has_run_silent = Cover.NONE, False
    if not drift_matters:
        state.round.wide_turn, state.round.stopped = HeadingChange.NONE, False


@compiled
def _may_break_off(setup: Setup, ship: Ship) -> bool:
    """Whether this round's drift could let the players escape it, or let it flee."""
    may_flee = ship.rounds_fleeing + 1 >= setup.rulings.flee_rounds
    return may_flee or setup.objective == Objective.ESCAPE
