"""How the script rates orders: each by what it adds to the fire already planned."""

from typing import Annotated

from ....rules.core import Length, Moves, Record, compiled, overwrite
from ..rules.actions import DEFIANT, ActionKind, parts_of
from ..rules.codes import ELEMENTS, FLAG, IN_LINE, ORDERS, ElementOrder
from ..rules.endings import stress_to_spare
from ..rules.records import Setup, State
from ..rules.results import targets_for
from ..rules.units import locked_stats
from .appraisal import Fire, add_order, collapse_cost, harm, reaches
from .goals import order_worth, withdrawal_worth
from .weights import Weights

Fires = Annotated[list[Fire], Length(ELEMENTS)]
PerElement = Annotated[list[float], Length(ELEMENTS)]
ByOrder = Annotated[list[PerElement], Length(ORDERS)]  # and then by target


class PlannedFire(Record):
    outgoing: Fires  # on each enemy element, from the orders given so far
    incoming: Fires  # on each of ours
    dealt: PerElement  # what `outgoing` is worth
    aims: Annotated[list[int], Length(IN_LINE)]  # where each of our elements would Attack
    gains: Annotated[list[ByOrder], Length(IN_LINE)]  # of those rated so far


@compiled
def likely_target(state: State, side: int, element: int) -> int:
    """The weakest of the elements that an Attack could go at, or -1."""
    enemy, weakest = state.fleets[1 - side], -1
    targets = targets_for(enemy, element)
    for target in range(IN_LINE):
        stamina = enemy.elements[target].totals.stamina
        if targets >> target & 1 and (
            weakest < 0 or stamina < enemy.elements[weakest].totals.stamina
        ):
            weakest = target
    return weakest


@compiled
def _add_given_orders(setup: Setup, state: State, side: int, fires: list[Fire]) -> None:
    for element in range(IN_LINE):
        formation = state.fleets[side].elements[element]
        if formation.orders[ElementOrder.BARRAGE]:
            add_order(
                setup,
                state,
                side,
                element,
                ElementOrder.BARRAGE,
                1.0,
                fires[formation.barrage_target],
            )
        if formation.orders[ElementOrder.ATTACK] and likely_target(state, side, element) >= 0:
            add_order(
                setup,
                state,
                side,
                element,
                ElementOrder.ATTACK,
                1.0,
                fires[likely_target(state, side, element)],
            )


@compiled
def _take_forecast(setup: Setup, state: State, weights: Weights, forecast: PlannedFire) -> None:
    """The winner of the Initiative has seen the enemy's orders. The loser has to guess them."""
    side, enemy = state.side, 1 - state.side
    has_seen = side == state.winner
    _add_given_orders(setup, state, side, forecast.outgoing)
    if has_seen:
        _add_given_orders(setup, state, enemy, forecast.incoming)
    barrage = Fire()
    for element in range(IN_LINE):
        forecast.aims[element] = likely_target(state, side, element)
        defends = (
            state.fleets[enemy].elements[element].orders[ElementOrder.DEFEND]
            if has_seen
            else weights.their_defend
        )
        if defends:
            add_order(
                setup,
                state,
                enemy,
                element,
                ElementOrder.DEFEND,
                -1.0 * defends,
                forecast.outgoing[element],
            )
        if not has_seen and likely_target(state, enemy, element) >= 0:
            threatened = forecast.incoming[likely_target(state, enemy, element)]
            add_order(
                setup, state, enemy, element, ElementOrder.ATTACK, weights.their_attack, threatened
            )
            add_order(
                setup, state, enemy, element, ElementOrder.BARRAGE, weights.their_barrage, barrage
            )
    for element in range(ELEMENTS):
        forecast.incoming[element].mean += barrage.mean
        forecast.incoming[element].variance += barrage.variance
        forecast.dealt[element] = harm(
            setup, state, weights, enemy, element, forecast.outgoing[element]
        )


@compiled
def rate_orders(setup: Setup, state: State, weights: Weights, moves: Moves) -> None:
    forecast, side = PlannedFire(), state.side
    _take_forecast(setup, state, weights, forecast)
    for place in range(moves.count):
        kind, actor, option, target = parts_of(moves.actions[place])
        if kind == ActionKind.PASS:
            rating = 0.0
        elif kind == ActionKind.WITHDRAW:
            rating = withdrawal_worth(setup, state, actor)
        elif kind == ActionKind.DUEL:
            lead = setup.rosters[side].dice[actor] - setup.rosters[1 - side].dice[target]
            rating = weights.duel * lead + (weights.duel_flag if target == FLAG else 0.0)
        else:
            # An order that is given unasked does the same, and differs only in its price.
            gains = forecast.gains[actor][kind - ActionKind.BREAK_CONTACT]
            if gains[target] == 0.0:
                gains[target] = _rate_order(setup, state, weights, forecast, kind, actor, target)
            rating = gains[target] - _price(setup, state, weights, option == DEFIANT)
            if setup.mission.goal_count:
                order = kind - ActionKind.BREAK_CONTACT
                rating += order_worth(setup, state, actor, order, forecast.aims[actor])
        moves.ratings[place] = rating


@compiled
def _price(setup: Setup, state: State, weights: Weights, is_defiant: bool) -> float:
    """Refreshing Cohesion is lost if it isn't used, so it costs nothing here."""
    if not is_defiant:
        return 0.0 if state.fleets[state.side].cohesion else weights.free_cohesion
    stress = setup.rulings.defiance_stress
    is_fatal = stress >= stress_to_spare(setup, state, state.side) > 0
    return weights.defiance * stress * (3.0 if is_fatal else 1.0)


@compiled
def _rate_order(
    setup: Setup,
    state: State,
    weights: Weights,
    forecast: PlannedFire,
    kind: int,
    element: int,
    target: int,
) -> float:
    if kind == ActionKind.BARRAGE:
        return weights.barrage + _fire_gain(
            setup, state, weights, forecast, element, ElementOrder.BARRAGE, target
        )
    if kind == ActionKind.DEFEND:
        return weights.defend + _defend_gain(setup, state, weights, forecast, element)
    if kind == ActionKind.BREAK_CONTACT:
        return weights.break_contact + weights.break_edge * _melee_deficit(setup, state, element)
    target = forecast.aims[element]
    if target < 0:
        return -1.0
    if kind == ActionKind.ATTACK:
        return weights.attack + _fire_gain(
            setup, state, weights, forecast, element, ElementOrder.ATTACK, target
        )
    return weights.charge + _charge_gain(setup, state, weights, forecast, element, target)


@compiled
def _survival(state: State, weights: Weights, forecast: PlannedFire, element: int) -> float:
    """The share of an element's dice left once the winner of the Initiative has fired."""
    if state.side == state.winner:
        return 1.0
    stamina = state.fleets[state.side].elements[element].totals.stamina
    return max(
        0.1, 1.0 - weights.their_first_fire * forecast.incoming[element].mean / (stamina + 1)
    )


@compiled
def _fire_gain(
    setup: Setup,
    state: State,
    weights: Weights,
    forecast: PlannedFire,
    element: int,
    order: ElementOrder,
    target: int,
) -> float:
    """Fire is also judged with what could still join it, or a first salvo would never look good."""
    side, fire, more = state.side, Fire(), Fire()
    fleet = state.fleets[side]
    overwrite(fire, forecast.outgoing[target])
    add_order(
        setup, state, side, element, order, _survival(state, weights, forecast, element), fire
    )
    alone = harm(setup, state, weights, 1 - side, target, fire) - forecast.dealt[target]
    spare = fleet.cohesion + fleet.free_cohesion - 1
    joined = 0
    for other in range(IN_LINE):
        orders = fleet.elements[other].orders
        for each in (ElementOrder.BARRAGE, ElementOrder.ATTACK):
            can_join = (
                forecast.aims[other] == target
                if each == ElementOrder.ATTACK
                else fleet.elements[other].totals.barrage > 0
            )
            if (
                can_join
                and not orders[each]
                and (other != element or each != order)
                and joined < spare
            ):
                add_order(setup, state, side, other, ElementOrder(each), 1.0, more)
                joined += 1
    if joined == 0:
        return alone
    own = fire.mean - forecast.outgoing[target].mean
    fire.mean += more.mean
    fire.variance += more.variance
    together = harm(setup, state, weights, 1 - side, target, fire) - forecast.dealt[target]
    return alone + weights.our_follow_up * max(
        0.0, together * own / (own + more.mean + 0.01) - alone
    )


@compiled
def _defend_gain(
    setup: Setup, state: State, weights: Weights, forecast: PlannedFire, element: int
) -> float:
    side, fire = state.side, Fire()
    if forecast.incoming[element].mean <= 0.0:
        return -1.0
    overwrite(fire, forecast.incoming[element])
    undefended = harm(setup, state, weights, side, element, fire)
    add_order(setup, state, side, element, ElementOrder.DEFEND, -1.0, fire)
    saved = undefended - harm(setup, state, weights, side, element, fire)
    return weights.defend_saving * saved + weights.riposte * weights.damage * max(
        0.0, 0.5 - fire.mean
    )


@compiled
def _charge_gain(
    setup: Setup, state: State, weights: Weights, forecast: PlannedFire, element: int, target: int
) -> float:
    side, fire = state.side, Fire()
    ours, theirs = (
        state.fleets[side].elements[element].totals,
        state.fleets[1 - side].elements[target].totals,
    )
    if theirs.active == 0:
        return -1.0
    add_order(
        setup,
        state,
        side,
        element,
        ElementOrder.CHARGE,
        _survival(state, weights, forecast, element),
        fire,
    )
    fire.mean += min(0.0, forecast.outgoing[target].mean)
    locked = max(0.0, min(fire.mean, ours.active, theirs.active))
    our_punch, their_punch = ours.firepower / ours.active, theirs.firepower / theirs.active
    # The share of a locked unit that one round of melee destroys, on each side.
    left = max(0.3 * theirs.stamina, theirs.stamina - max(0.0, forecast.outgoing[target].mean))
    kills, losses = our_punch * theirs.active / left, their_punch * ours.active / ours.stamina
    gain = (
        weights.charge_edge * (kills - losses)
        - weights.charge_costs * (ours.firepower + ours.barrage) / ours.active
    )
    gain += weights.charge_silences * (theirs.firepower + theirs.barrage) / theirs.active
    gain *= locked
    if kills >= 0.75:
        wipes_out = reaches(weights, fire.mean, fire.variance, theirs.active) * (
            ours.active >= theirs.active
        )
        gain += (
            weights.charge_kills
            * wipes_out
            * collapse_cost(setup, state, weights, 1 - side, target)
        )
    # Locked units can't be fired on, yet keep their element standing.
    if side == state.winner and ours.locked == 0:
        incoming = forecast.incoming[element]
        falls = reaches(weights, incoming.mean, incoming.variance, ours.stamina) * min(1.0, locked)
        gain += weights.charge_shelter * falls * collapse_cost(setup, state, weights, side, element)
    return gain


@compiled
def _melee_deficit(setup: Setup, state: State, element: int) -> float:
    side, deficit = state.side, 0
    for enemy in range(IN_LINE):
        deficit += locked_stats(setup, state, 1 - side, enemy, element)[1]
        deficit -= locked_stats(setup, state, side, element, enemy)[1]
    return deficit
