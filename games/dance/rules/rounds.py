"""The order of play: surprise, the opening volley, initiative, then rounds of turns."""

from ....rules.core import Dice, Log, compiled, emit, total
from .codes import ALL_ARCS, Ending, EventKind, Grapple, Harm, Period, Phase, Range, Step, Why
from .combat.arcs import engagement_with, usable_at
from .combat.blasts import spread_blast
from .combat.criticals import spread_fire
from .combat.damage import forget_round
from .combat.gunnery import has_a_shot, has_surprise
from .combat.ramming import within_reach
from .endings import ending_at_limit, ending_now, finish
from .helm import next_test
from .leaving import next_pursuer
from .officers import actions_left
from .records import Setup, State
from .repairs import work_on_repairs
from .sets import first, has, rest
from .ships import detection, enemies_of, is_fighting
from .tasks import reset_turn, wait_for


@compiled
def proceed(setup: Setup, state: State, log: Log) -> None:
    """Move on to the next choice or roll."""
    if state.period == Period.OVER or state.aftermath.step != Harm.NONE:
        return
    if spread_blast(setup, state) or state.task.step != Step.NONE:
        return
    ending = ending_now(setup, state)
    if ending != Ending.NONE:
        finish(setup, state, ending, log)
    while state.period != Period.OVER and _advance(setup, state, log):
        if state.task.step != Step.NONE or state.aftermath.step != Harm.NONE:
            return


@compiled
def _advance(setup: Setup, state: State, log: Log) -> bool:
    """Take one step that needs neither choice nor dice. False if there is none."""
    if state.period == Period.INITIATIVE:
        return _settle_order(setup, state, log)
    match state.turn.phase:
        case Phase.HELM:
            if not takes_a_turn(setup, state, state.turn.actor):
                if state.period == Period.VOLLEY:
                    state.ships[state.turn.actor].reloading = 0  # it has the time, if not the shot
                _next_turn(setup, state, log)
            elif state.period == Period.VOLLEY:
                _line_up_volley(setup, state)
            else:
                return False
        case Phase.PILOTING:
            next_test(state)
        case Phase.PARTING_FIRE:
            if has_a_shot(setup, state):
                return False
            next_pursuer(state)
        case Phase.CORNERED:
            return False
        case Phase.WEAPONS:
            if (
                actions_left(setup, state) > 0
                or has_a_shot(setup, state)
                or within_reach(setup, state)
            ):
                return False
            state.turn.phase = Phase.ENDING
        case Phase.ENDED:
            _next_turn(setup, state, log)
        case _:
            _end_turn(setup, state, log)
    return True


@compiled
def takes_a_turn(setup: Setup, state: State, index: int) -> bool:
    if not is_fighting(state.ships[index]):
        return False
    if state.period == Period.SURPRISE:
        return has_surprise(setup, index)
    return not has(state.volley_lost, index)


@compiled
def _line_up_volley(setup: Setup, state: State) -> None:
    """Before the ships close there is time to bring any arc to bear."""
    turn, enemies = state.turn, enemies_of(state, state.turn.actor)
    while enemies:
        target, enemies = first(enemies), rest(enemies)
        if usable_at(setup, state, turn.actor, target, Range.STANDOFF):
            engagement = engagement_with(state, target)
            engagement.range, engagement.arcs = Range.STANDOFF, ALL_ARCS
    turn.phase = Phase.WEAPONS if has_a_shot(setup, state) else Phase.ENDING


@compiled
def _end_turn(setup: Setup, state: State, log: Log) -> None:
    actor, ship = state.turn.actor, state.ships[state.turn.actor]
    ship.reloading &= state.turn.fired
    reset_turn(state, actor, Phase.ENDED)
    if state.period == Period.VOLLEY:
        return
    ship.population_lost = ship.morale_lost = 0
    work_on_repairs(state, actor, log)
    if ship.burning:
        spread_fire(setup, state, actor, log)
    if ship.grapple == Grapple.BOARDING:
        wait_for(state, Step.BOARDING_ROLL, ship.grappled_with)


@compiled
def _begin_turn(state: State, actor: int) -> None:
    reset_turn(state, actor, Phase.HELM)
    if state.period != Period.VOLLEY and state.period != Period.INITIATIVE:
        state.ships[actor].evasion = state.ships[actor].repelling = 0


@compiled
def place_of(state: State, index: int) -> int:
    """Where a ship comes in the round. Until initiative is rolled, they act as listed."""
    for place in range(state.order_count):
        if state.order[place] == index:
            return place
    return index


@compiled
def _next_turn(setup: Setup, state: State, log: Log) -> None:
    place = place_of(state, state.turn.actor) + 1
    if place < state.order_count:
        _begin_turn(state, state.order[place])
    elif state.order_count == 0 and setup.ships >> place:
        _begin_turn(state, place + first(setup.ships >> place))
    elif state.period == Period.COMBAT and state.round_number >= setup.rulings.round_limit:
        finish(setup, state, ending_at_limit(setup, state), log)
    else:
        _next_round(state, log)


@compiled
def _next_round(state: State, log: Log) -> None:
    ships = state.fighting
    while ships:
        forget_round(state.ships[first(ships)])
        ships = rest(ships)
    if state.period == Period.COMBAT:
        state.round_number += 1
        emit(log, EventKind.ROUND, state.round_number)
    else:
        if state.period == Period.SURPRISE:
            state.period = Period.VOLLEY
        else:
            state.period, state.volley_lost = Period.INITIATIVE, 0
        emit(log, EventKind.PERIOD_BEGINS, state.period)
    _begin_turn(state, state.order[0])


@compiled
def next_to_roll(state: State) -> int:
    """The first ship that has yet to roll initiative, or -1."""
    ships = state.fighting
    while ships and state.ships[first(ships)].initiative:
        ships = rest(ships)
    return first(ships) if ships else -1


@compiled
def initiative_bonus(setup: Setup, state: State, index: int) -> int:
    return max(0, detection(setup, state, index)) // 10


@compiled
def roll_initiative(setup: Setup, state: State, dice: Dice, log: Log) -> None:
    index = next_to_roll(state)
    rolled = total(dice, Why.INITIATIVE, 1, 10) + initiative_bonus(setup, state, index)
    state.ships[index].initiative = rolled
    emit(log, EventKind.INITIATIVE, index, rolled)


@compiled
def _settle_order(setup: Setup, state: State, log: Log) -> bool:
    """Ties go to the higher Detection, then to the ship listed first."""
    if next_to_roll(state) >= 0:
        return False
    while True:
        best, highest, ships = -1, (0, 0), state.fighting
        while ships:
            index, ships = first(ships), rest(ships)
            rank = state.ships[index].initiative, detection(setup, state, index)
            if rank[0] and rank > highest:
                best, highest = index, rank
        if best < 0:
            break
        state.order[state.order_count], state.ships[best].initiative = best, 0
        state.order_count += 1
    state.period = Period.COMBAT
    _begin_turn(state, state.order[0])
    emit(log, EventKind.ROUND, state.round_number)
    return True
