"""Rating the start of a turn: whom to engage, whether to run, and what the officers do first."""

from typing import Annotated

from ....rules.core import Length, Moves, Record, compiled
from ..features.averages import (
    best_arcs,
    chance_to_outrun,
    chance_to_run,
    chance_to_slip,
    chance_to_win,
    weapons_for,
)
from ..rules.actions import ActionKind, is_extended, parts_of, ships_in
from ..rules.codes import PER_SIDE, Extended, FreeArc, Objective, Phase, Range, SeveralTests
from ..rules.combat.arcs import wants_more_arcs
from ..rules.helm import FASTER_BONUS, defence
from ..rules.leaving import pursuers_in_range
from ..rules.officers import actions_left
from ..rules.records import Setup, State
from ..rules.sets import first, has, rest, size
from ..rules.ships import (
    enemies_of,
    is_crippled,
    is_quarry,
    piloting,
    ready_weapons,
    shields,
    speed,
)
from .appraisal import Prize, appraise, shot_worth, threat
from .close import close_worth, raid_worth
from .crew import chance_to_gain_speed, lock_gain, mean_bonus, upkeep_gain, urging_gain
from .evasion import fire_to_come, shots_spoilt
from .weights import Weights

OUTCOMES = 3  # a lost test, one benefit, and more
SOONER = 1e-3  # breaks ties between doing a thing now and doing it later


class Prospect(Record):
    """The worth of attacking one enemy, by the outcome of the test."""

    worth: Annotated[list[float], Length(OUTCOMES)]
    alone: float  # of engaging no other, whatever the outcome
    raid: float  # of a hit and run, once the test is won
    # The chances of one benefit or more, and of two or more, if it is one of two or of more.
    wins: Annotated[list[float], Length(2)]
    wins_twice: Annotated[list[float], Length(2)]


class Survey(Record):
    prospects: Annotated[list[Prospect], Length(PER_SIDE)]
    own: Prize  # the acting ship, as its enemies see it
    threat: float  # of all of them
    best: float  # of any engagement
    target: int  # the best to engage alone
    flight: float  # the worth of getting away, once broken off


@compiled
def _attack(
    setup: Setup, state: State, weights: Weights, prize: Prize, distance: Range, arcs: int
) -> float:
    ship, raised = state.turn.actor, shields(setup.designs[prize.ship], state.ships[prize.ship])
    weapons = weapons_for(setup, state, ship, prize.ship, distance, arcs)
    return max(0.0, shot_worth(setup, state, weights, ship, prize, weapons, distance, raised))


@compiled
def _weigh(setup: Setup, state: State, weights: Weights, target: int, survey: Survey) -> None:
    prospect = survey.prospects[target % PER_SIDE]
    prize, design = Prize(), setup.designs[state.turn.actor]
    appraise(setup, state, weights, target, prize)
    ready = ready_weapons(design, state.ships[state.turn.actor])
    prospect.worth[0] = _attack(setup, state, weights, prize, Range.LONG, 1)
    one = more = _attack(setup, state, weights, prize, Range.SHORT, 1)
    has_more_arcs = wants_more_arcs(design, state.ships[state.turn.actor])
    if has_more_arcs or ready & ~design.batteries:
        one = max(one, _attack(setup, state, weights, prize, Range.NORMAL, 2))
    if has_more_arcs:
        more = _attack(setup, state, weights, prize, Range.SHORT, 2)
    survey.threat += prize.threat
    if setup.rulings.close_actions and state.turn.phase == Phase.HELM:
        one = max(one, close_worth(setup, state, weights, survey.own, prize))
        if actions_left(setup, state) > 0:
            prospect.raid = raid_worth(setup, state, weights, prize)
    prospect.worth[1], prospect.worth[2] = one, max(one, more)


@compiled
def _chances(
    setup: Setup, state: State, target: int, engaged: int, own_bonus: int, rival_bonus: int
) -> tuple[float, float, float]:
    ship = state.turn.actor
    own = piloting(setup, state, ship) + own_bonus
    rival = defence(setup, state, ship, target, engaged) + rival_bonus
    wins, more = chance_to_win(setup, own, rival, 1), chance_to_win(setup, own, rival, 2)
    return 1.0 - wins, wins - more, more


@compiled
def _alone(
    setup: Setup, state: State, survey: Survey, target: int, own_bonus: int, rival_bonus: int
) -> float:
    prospect = survey.prospects[target % PER_SIDE]
    lost, one, more = _chances(setup, state, target, 1, own_bonus, rival_bonus)
    attack = lost * prospect.worth[0] + one * prospect.worth[1] + more * prospect.worth[2]
    return attack + (1.0 - lost) * prospect.raid / 2  # which may crowd out another action


@compiled
def _together(setup: Setup, state: State, weights: Weights, survey: Survey, ships: int) -> float:
    """The best two of these: the better result gets the guns, and the other any that are left."""
    engaged, design = size(ships), setup.designs[state.turn.actor]
    a, b, a_worth, b_worth = 0, 0, -1.0, -1.0
    while ships:
        target, ships = first(ships), rest(ships)
        worth = survey.prospects[target % PER_SIDE].worth[1]
        if worth > a_worth:
            a, b, a_worth, b_worth = target, a, worth, a_worth
        elif worth > b_worth:
            b, b_worth = target, worth
    has_more_arcs = wants_more_arcs(design, state.ships[state.turn.actor])
    a_odds, b_odds = (
        _chances(setup, state, a, engaged, 0, 0),
        _chances(setup, state, b, engaged, 0, 0),
    )
    mean, is_free = 0.0, setup.rulings.free_arc == FreeArc.EACH_ENEMY
    spare = weights.second_target * has_more_arcs
    for i in range(OUTCOMES):
        for j in range(OUTCOMES):
            x, y = survey.prospects[a % PER_SIDE].worth[i], survey.prospects[b % PER_SIDE].worth[j]
            shared = spare * min(x, y) * (weights.leftovers if i + j else 1.0 * is_free)
            mean += a_odds[i] * b_odds[j] * (max(x, y) + shared)
    return mean - weights.crowd * (engaged - 1)


@compiled
def _at_worst(survey: Survey, ships: int) -> float:
    """The best of these to attack, with the worst of the tests against them all."""
    crowd, wins, more, best = min(size(ships), 3) - 2, 1.0, 1.0, first(ships)
    while ships:
        target, ships = first(ships), rest(ships)
        prospect = survey.prospects[target % PER_SIDE]
        wins, more = wins * prospect.wins[crowd], more * prospect.wins_twice[crowd]
        if survey.prospects[target % PER_SIDE].alone > survey.prospects[best % PER_SIDE].alone:
            best = target
    worth = survey.prospects[best % PER_SIDE].worth
    return (1.0 - wins) * worth[0] + (wins - more) * worth[1] + more * worth[2] - SOONER / 2


@compiled
def _flight_worth(setup: Setup, state: State, weights: Weights) -> float:
    """Only a quarry gains by leaving, or a cripple that could explode among its friends."""
    ship = state.turn.actor
    if is_quarry(setup, ship):
        worth = weights.flight if setup.objective == Objective.ESCAPE else weights.quarry_flight
        return worth * chance_to_outrun(setup, state, ship)
    return weights.crippled_flight if is_crippled(state.ships[ship]) else -2.0


@compiled
def _leaving(setup: Setup, state: State, weights: Weights, survey: Survey, kind: int) -> float:
    ship = state.turn.actor
    if survey.flight < 0.0:
        return survey.flight
    breaks = (
        chance_to_run(setup, state, ship)
        if kind == ActionKind.RUN
        else chance_to_slip(setup, state, ship)
    )
    shot = weights.cornered_shot * survey.prospects[survey.target % PER_SIDE].worth[0]
    worth = breaks * survey.flight + (1.0 - breaks) * shot
    pursuers = pursuers_in_range(setup, state, ship) if kind == ActionKind.RUN else 0
    while pursuers:
        fire = threat(setup, state, first(pursuers))
        worth -= weights.parting_fire * fire / (state.ships[ship].hull + 10.0)
        pursuers = rest(pursuers)
    return worth


@compiled
def _helm_gain(setup: Setup, state: State, weights: Weights, survey: Survey, kind: int) -> float:
    """What aid or flank speed does for the coming test."""
    ship, target = state.turn.actor, survey.target
    alone = survey.prospects[target % PER_SIDE].alone
    if kind == ActionKind.AID:
        edge = _alone(setup, state, survey, target, 10, 0) - alone
        return weights.aid * edge * mean_bonus(setup, state, Extended.AID) / 10
    behind = speed(setup, state, target) - speed(setup, state, ship)
    level = _alone(setup, state, survey, target, 0, -FASTER_BONUS)
    edge = level - alone
    return weights.flank * edge * chance_to_gain_speed(setup, state, behind)


@compiled
def _flight_gain(setup: Setup, state: State, weights: Weights, survey: Survey, kind: int) -> float:
    """What aid or flank speed does for an attempt to get away."""
    ship, breaks = state.turn.actor, chance_to_run(setup, state, state.turn.actor)
    if kind == ActionKind.AID:
        edge = min(1.0 - breaks, mean_bonus(setup, state, Extended.AID) / 100)
        return weights.flight_boost * edge * survey.flight
    behind, enemies = -99, enemies_of(state, ship)
    while enemies:
        behind = max(behind, speed(setup, state, first(enemies)) - speed(setup, state, ship))
        enemies = rest(enemies)
    steps = chance_to_gain_speed(setup, state, behind) + chance_to_gain_speed(
        setup, state, behind + 1
    )
    return weights.flight_boost * 0.25 * steps * breaks * weights.flight


@compiled
def rate_helm(setup: Setup, state: State, weights: Weights, moves: Moves) -> None:
    survey, enemies, highest = Survey(), enemies_of(state, state.turn.actor), -1.0
    appraise(setup, state, weights, state.turn.actor, survey.own)
    crowds = min(size(enemies), 3) - 1
    while enemies:
        target, enemies = first(enemies), rest(enemies)
        _weigh(setup, state, weights, target, survey)
        prospect, alone = (
            survey.prospects[target % PER_SIDE],
            _alone(setup, state, survey, target, 0, 0),
        )
        prospect.alone = alone
        for crowd in range(crowds):
            lost, _, more = _chances(setup, state, target, crowd + 2, 0, 0)
            prospect.wins[crowd], prospect.wins_twice[crowd] = 1.0 - lost, more
        if alone > highest:
            survey.target, highest = target, alone
    survey.flight, leaving = _flight_worth(setup, state, weights), -1.0
    evading = -1.0
    for place in range(moves.count):
        kind, _, option, _ = parts_of(moves.actions[place])
        rating = -SOONER
        if kind == ActionKind.ENGAGE:
            rating = _engaging(setup, state, weights, survey, ships_in(option))
            survey.best = max(survey.best, rating)
        elif kind == ActionKind.RUN or kind == ActionKind.SLIP_AWAY:
            rating = _leaving(setup, state, weights, survey, kind)
            leaving = max(leaving, rating)
        elif kind == ActionKind.EVADE:
            rating = evading = _evading(setup, state, weights, survey)
        moves.ratings[place] = rating
    if state.turn.phase == Phase.HELM:
        _rate_officers(setup, state, weights, survey, leaving, evading, moves)


@compiled
def _evading(setup: Setup, state: State, weights: Weights, survey: Survey) -> float:
    spoilt, shot = shots_spoilt(setup, state), survey.prospects[survey.target % PER_SIDE].worth[0]
    saved = fire_to_come(setup, state, weights, survey.own, survey.threat)
    return spoilt * saved + (1.0 - spoilt) * shot - 2 * SOONER


@compiled
def _engaging(setup: Setup, state: State, weights: Weights, survey: Survey, ships: int) -> float:
    if state.turn.phase == Phase.CORNERED:
        return survey.prospects[first(ships) % PER_SIDE].worth[0]
    if rest(ships) and setup.rulings.several_tests == SeveralTests.WORST:
        return _at_worst(survey, ships)
    if rest(ships):
        return _together(setup, state, weights, survey, ships)
    return survey.prospects[first(ships) % PER_SIDE].alone


@compiled
def _crowded_out(setup: Setup, state: State, weights: Weights, survey: Survey) -> float:
    """The gain from the action that would be lost, of those that wait for the piloting."""
    ship, used, left = state.turn.actor, state.turn.used, actions_left(setup, state)
    ready = ready_weapons(setup.designs[ship], state.ships[ship]) & ~setup.designs[ship].bays
    guns, lock, urging = size(best_arcs(setup, ship, ready, 1)), 0.0, 0.0
    if guns and not has(used, Extended.LOCK_ON):
        lock = lock_gain(setup, state, weights, survey.best, guns)
    if guns and setup.rulings.crew_orders and not has(used, Extended.BACKS_INTO_IT):
        urging = urging_gain(setup, state, weights, survey.best, guns)
    raid = survey.prospects[survey.target % PER_SIDE].raid / 2
    most, least = max(lock, urging, raid), min(lock, urging, raid)
    return (
        most
        if left == 1
        else lock + urging + raid - most - least
        if left == 2
        else least * (left == 3)
    )


@compiled
def _rate_officers(
    setup: Setup,
    state: State,
    weights: Weights,
    survey: Survey,
    leaving: float,
    evading: float,
    moves: Moves,
) -> None:
    """An action comes first if it gains more than the one that it would crowd out."""
    if actions_left(setup, state) <= 0:
        return
    best = max(leaving, evading, survey.best)
    cost = _crowded_out(setup, state, weights, survey) if survey.best == best else 0.0
    for place in range(moves.count):
        kind, _, option, _ = parts_of(moves.actions[place])
        if kind == ActionKind.LOCK_ON:
            moves.ratings[place] = best - 20 * SOONER  # it is as good once the piloting is known
        elif is_extended(kind):
            gain = upkeep_gain(setup, state, weights, kind, option)
            if kind <= ActionKind.FLANK_SPEED and leaving == best:
                gain += _flight_gain(setup, state, weights, survey, kind)
            elif kind <= ActionKind.FLANK_SPEED and survey.best == best:
                gain += _helm_gain(setup, state, weights, survey, kind)
            elif kind == ActionKind.AID:
                gain += evading * mean_bonus(setup, state, Extended.AID) / 50
            moves.ratings[place] = best + gain - cost - SOONER
