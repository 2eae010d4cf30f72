"""What a mission can do to a boarding action. Its rules strike only revealed units."""

from ....rules.core import Log, compiled, emit
from ....rules.missions.referee import Referee
from .arrivals import can_stand_on
from .codes import MAX_DICE, NOWHERE, Cause, Ending, EventKind, Place, Room, Step
from .combat.assault import release_the_unopposed
from .combat.casualties import wound, wounds_left
from .endings import finish
from .facts import HOUSE_RULES, UnitStat
from .moving.movement import arrive
from .records import Setup, State
from .ship.room_uses import fallen_group
from .tasks import push
from .tokens import (
    add_points,
    front_group,
    is_aboard,
    lift,
    model_count,
    side_of,
    squad_of,
    token_listed,
)


@compiled
def _nearest_free(setup: Setup, state: State, token: int, wanted: int) -> int:
    nearest, walks = NOWHERE, setup.deck.walk[wanted]
    for square in range(setup.deck.square_count):
        is_nearer = nearest == NOWHERE or walks[square] < walks[nearest]
        if is_nearer and can_stand_on(setup, state, token, square):
            nearest = square
    return nearest


@compiled
def bring_on(setup: Setup, state: State, listing: int, log: Log) -> None:
    """A unit with no square of its own comes as a reserve does that has made its roll."""
    token, squad = token_listed(state, listing), state.squads[listing]
    square = _nearest_free(setup, state, token, squad.due_at - 1) if squad.due_at else NOWHERE
    squad.due_at = 0
    if square == NOWHERE:
        lift(state, token, Place.ARRIVED)
    else:
        arrive(setup, state, token, square, log)


@compiled
def _take_casualties(
    setup: Setup, state: State, token: int, amount: int, outright: bool, log: Log
) -> None:
    """Morale is tested at once, since a moment is no part of any phase."""
    squad = squad_of(state, token)
    while amount > 0 and is_aboard(state, token):
        group = front_group(squad)
        most = squad.models[group] if outright else wounds_left(setup, state, token, group)
        wound(setup, state, token, group, min(amount, most), outright, log)
        amount -= most
    release_the_unopposed(setup, state)
    if squad.losses:
        push(state, Step.NERVE)


@compiled
def harm(setup: Setup, state: State, listing: int, amount: int, log: Log) -> None:
    """Each point is a Wound with no save of any kind, or a glancing hit on a walker."""
    token = token_listed(state, listing)
    if setup.units[listing].armour:
        hits = push(state, Step.WRECK_ROLL, token, token, min(MAX_DICE, amount))
        hits.cause, hits.flag = Cause.HOUSE_RULE, True
    else:
        _take_casualties(setup, state, token, amount, False, log)


@compiled
def read(setup: Setup, state: State, listing: int, stat: int) -> int:
    unit, squad, wounds = setup.units[listing], state.squads[listing], 0
    if stat == UnitStat.POINTS:
        return state.points[side_of(listing)]
    for group in range(unit.group_count):
        wounds += squad.models[group] * unit.groups[group].wounds - squad.wounds_taken[group]
    return model_count(squad) if stat == UnitStat.MODELS else wounds


@compiled
def change(setup: Setup, state: State, listing: int, stat: int, amount: int, log: Log) -> None:
    """Models come back as they do in the Medical Bay. A walker has no Wounds to lose."""
    squad, side = state.squads[listing], side_of(listing)
    if stat == UnitStat.POINTS:
        emit(log, EventKind.POINTS, side, amount, add_points(state, side, amount), Room.NONE, 1)
    elif amount < 0:
        if stat == UnitStat.MODELS or setup.units[listing].armour == 0:
            token = token_listed(state, listing)
            _take_casualties(setup, state, token, -amount, stat == UnitStat.MODELS, log)
    elif stat == UnitStat.MODELS:
        while amount > 0 and fallen_group(setup, state, listing) != NOWHERE:
            squad.models[fallen_group(setup, state, listing)] += 1
            amount -= 1
    else:
        for group in range(setup.units[listing].group_count):
            healed = min(amount, squad.wounds_taken[group])
            squad.wounds_taken[group] -= healed
            amount -= healed


@compiled
def end_by_goals(setup: Setup, state: State, log: Log) -> None:
    finish(setup, state, Ending.GOALS_SETTLED, log)


REFEREE = Referee(HOUSE_RULES, bring_on, harm, change, read, end_by_goals)
attend = REFEREE.attend
