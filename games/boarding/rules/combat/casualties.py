"""Taking models and units off the table, and destroying parts of the ship."""

from .....rules.core import Log, clear, compiled, emit, overwrite
from .....rules.missions.facts import is_wanted_alive
from ..abilities import has, kill_points
from ..blips import reveal
from ..codes import (
    MAX_AMOUNT,
    MAX_MODELS,
    NOWHERE,
    Ability,
    DoorState,
    EventKind,
    Fate,
    Ground,
    Phase,
    Place,
    Room,
)
from ..records import Setup, Squad, State
from ..tokens import (
    award,
    is_real,
    lift,
    listing_of,
    model_count,
    occupant,
    side_of,
    squad_of,
    unit_of,
    who,
)


@compiled
def remove(setup: Setup, state: State, token: int, fate: Fate, log: Log) -> None:
    """The enemy scores a unit and each leader in it, unless the orbit took it."""
    counter = state.tokens[token]
    reveal(state, token, log)
    if counter.undeclared:
        counter.doom = fate + 1
        lift(state, token, Place.GONE)
    elif is_real(state, token):
        points = kill_points(unit_of(setup, state, token), squad_of(state, token))
        _empty(squad_of(state, token))
        squad_of(state, token).captured = fate == Fate.CAPTURED
        lift(state, token, Place.GONE)
        emit(log, EventKind.REMOVED, who(state, token), fate)
        if fate != Fate.BURNT_UP and (fate != Fate.REACTOR or setup.rulings.reactor_kills_score):
            award(setup, state, 1 - side_of(token), points, Room.NONE, log)


@compiled
def overpower(setup: Setup, state: State, token: int, fate: Fate, log: Log) -> None:
    """A unit that falls into the enemy's hands is taken alive, if a goal asks for that."""
    is_wanted = is_wanted_alive(setup.mission, state.progress, listing_of(state, token))
    remove(setup, state, token, Fate.CAPTURED if is_wanted else fate, log)


@compiled
def _empty(squad: Squad) -> None:
    """What it did in a combat stands, and blows at the Initiative that killed it still land."""
    old = Squad()
    overwrite(old, squad)
    clear(squad)
    if old.combat:
        squad.combat, squad.fought_at, squad.suffered = old.combat, old.fought_at, old.suffered
        squad.strikers, squad.charged = old.strikers, old.charged
        squad.slowed, squad.dazed = old.slowed, old.dazed


@compiled
def wounds_left(setup: Setup, state: State, token: int, group: int) -> int:
    squad = squad_of(state, token)
    return (
        squad.models[group] * unit_of(setup, state, token).groups[group].wounds
        - squad.wounds_taken[group]
    )


@compiled
def wound(
    setup: Setup, state: State, token: int, group: int, count: int, outright: bool, log: Log
) -> None:
    """Unsaved wounds on one group, no more than it can take. They go on one model at a time."""
    unit, squad = unit_of(setup, state, token), squad_of(state, token)
    each, stake = unit.groups[group].wounds, kill_points(unit, squad)
    before, left = squad.models[group], wounds_left(setup, state, token, group)
    if outright:
        squad.models[group], squad.wounds_taken[group] = before - count, 0
    else:
        taken = squad.wounds_taken[group] + count
        squad.models[group], squad.wounds_taken[group] = before - taken // each, taken % each
    lost = before - squad.models[group]
    squad.losses = min(MAX_MODELS, squad.losses + lost)
    if squad.combat:
        squad.suffered = min(
            MAX_AMOUNT, squad.suffered + left - wounds_left(setup, state, token, group)
        )
    emit(log, EventKind.LOST, who(state, token), lost, model_count(squad), count)
    if kill_points(unit, squad) < stake:
        is_leader = has(unit.groups[group], Ability.LEADER)
        emit(log, EventKind.PART_LOST, who(state, token), group, is_leader)
        award(setup, state, 1 - side_of(token), stake - kill_points(unit, squad), Room.NONE, log)
    if model_count(squad) == 0 and squad.engaged and state.phase in (Phase.FIGHT, Phase.MORALE):
        overpower(setup, state, token, Fate.KILLED, log)
    elif model_count(squad) == 0:
        remove(setup, state, token, Fate.KILLED, log)


@compiled
def destroy_square(setup: Setup, state: State, square: int, fate: Fate, log: Log) -> None:
    state.ground[square] = Ground.DESTROYED
    if occupant(state, square) != NOWHERE:
        remove(setup, state, occupant(state, square), fate, log)
    for door in setup.deck.squares[square].doors:
        if door != NOWHERE:
            state.doors[door].state, state.doors[door].locked_by = DoorState.DESTROYED, 0
