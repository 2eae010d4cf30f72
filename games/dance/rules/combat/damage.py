"""Losing Hull and crew, and leaving the fight."""

from .....rules.core import Log, clear, compiled, emit
from ..codes import Blast, CriticalEffect, EventKind, Fate, Grapple, Harm, Phase, Step
from ..records import Setup, Ship, State
from ..repairs import drop_repair
from ..sets import first, only, rest
from ..ships import is_crippled, is_grappled, shields, side_of
from ..tasks import reset_turn, suffer
from ..thresholds import is_graded, threshold_reached
from .arcs import engagement_with
from .criticals import read_table


@compiled
def past_own_shields(setup: Setup, state: State, ship: int, hits: int, log: Log) -> int:
    """For hits that come from no enemy's guns, and so meet the shields afresh."""
    cancelled = min(hits, shields(setup.designs[ship], state.ships[ship]))
    if cancelled:
        emit(log, EventKind.SHIELDED, ship, cancelled)
    return hits - cancelled


@compiled
def lose_crew(setup: Setup, state: State, index: int, population: int, morale: int) -> None:
    """Components may change a loss, but never to nothing."""
    ship, fittings = state.ships[index], setup.designs[index].fittings
    population = min(ship.population, max(1, population + fittings.population_loss))
    morale = min(ship.morale, max(1, morale + fittings.morale_loss))
    ship.population -= population
    ship.morale -= morale
    if setup.rulings.crew_orders:
        ship.population_lost += population
        ship.morale_lost = min(ship.morale_lost + morale, setup.designs[index].morale)


@compiled
def surrender(setup: Setup, state: State, index: int, log: Log) -> None:
    emit(log, EventKind.SURRENDERED, index)
    take_out(setup, state, index, Fate.SURRENDERED)


@compiled
def _note_threshold(index: int, is_morale: bool, had: int, left: int, log: Log) -> None:
    reached = threshold_reached(is_morale, left)
    if reached != threshold_reached(is_morale, had):
        emit(log, EventKind.THRESHOLD, index, is_morale, reached)


@compiled
def check_crew(
    setup: Setup, state: State, index: int, had_population: int, had_morale: int, log: Log
) -> bool:
    """After a loss. False if the ship surrenders."""
    ship = state.ships[index]
    if ship.morale == 0 or ship.population == 0:
        surrender(setup, state, index, log)
        return False
    if log.wanted and is_graded(setup.rulings):
        _note_threshold(index, False, had_population, ship.population, log)
        _note_threshold(index, True, had_morale, ship.morale, log)
    return True


@compiled
def take_damage(
    setup: Setup, state: State, index: int, damage: int, armour: int, critical: bool, log: Log
) -> None:
    """One blow brings at most one result from the table of criticals."""
    ship, through = state.ships[index], max(damage - armour, 1 if critical else 0)
    lost = min(through, ship.hull)
    excess = through - lost if is_crippled(ship) or setup.rulings.overkill else 0
    ship.hull -= lost
    had_population, had_morale = ship.population, ship.morale
    if lost:
        lose_crew(setup, state, index, lost, lost)
    emit(log, EventKind.DAMAGED, index, damage, armour, through, ship.hull)
    if not check_crew(setup, state, index, had_population, had_morale, log):
        return
    if lost and is_crippled(ship):
        emit(log, EventKind.CRIPPLED, index)
    if excess:
        read_table(setup, state, index, excess, CriticalEffect.PLAIN, log)
    elif critical:
        suffer(state, Harm.CRITICAL_ROLL, index)


@compiled
def forget_round(ship: Ship) -> None:
    ship.aid, ship.flank, ship.took_short_range, ship.fired_at_long_range = 0, 0, False, False


@compiled
def _let_go(ship: Ship) -> None:
    ship.grapple, ship.grappled_with, ship.faltered = Grapple.NONE, 0, False


@compiled
def cast_off(state: State, index: int) -> None:
    """End the boarding action that a ship is in, if any."""
    if is_grappled(state.ships[index]):
        _let_go(state.ships[state.ships[index].grappled_with])
        _let_go(state.ships[index])


@compiled
def forget_fight(ship: Ship) -> None:
    """All but its lasting damage."""
    forget_round(ship)
    _let_go(ship)
    ship.reloading = ship.evasion = ship.repelling = ship.population_lost = ship.morale_lost = 0
    while ship.repairing:
        drop_repair(ship, first(ship.repairing))


@compiled
def take_out(setup: Setup, state: State, index: int, fate: Fate) -> None:
    """A ship that gets away keeps its damage for another day. Nothing else of it is remembered."""
    ship, turn = state.ships[index], state.turn
    cast_off(state, index)
    if fate == Fate.GONE:
        forget_fight(ship)
    else:
        clear(ship)
    ship.fate = fate
    state.fighting &= ~only(index)
    wrecks = setup.ships & ~state.fighting
    while wrecks:
        wreck, wrecks = state.ships[first(wrecks)], rest(wrecks)
        wreck.threatens &= ~only(index)
        if wreck.threatens == 0:
            wreck.blast = Blast.NONE
    turn.waiting &= ~only(index)
    if index == turn.actor:
        clear(state.task)
        reset_turn(state, index, Phase.ENDED)
    elif index == turn.shooter:
        clear(state.task)
        clear(engagement_with(state, turn.actor))
        turn.shooter, turn.fired = turn.actor, 0
    elif side_of(index) != side_of(turn.shooter):
        if turn.shooter == turn.actor:
            clear(engagement_with(state, index))
        is_aimed = state.task.step != Step.NONE and state.task.step != Step.RECOIL_ROLL
        if is_aimed and state.task.target == index:
            clear(state.task)
