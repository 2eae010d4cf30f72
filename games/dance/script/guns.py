"""Rating how benefits are spent, and the order of fire."""

from typing import Annotated

from ....rules.core import Length, Moves, Record, compiled, overwrite
from ..rules.actions import ActionKind, is_extended, parts_of
from ..rules.codes import PER_SIDE, Range, WeaponKind
from ..rules.combat.arcs import bearing_on, engagement_with, usable_in
from ..rules.combat.gunnery import is_volley_at_stake, shields_left, weapons_fired
from ..rules.helm import range_for
from ..rules.records import Setup, State
from ..rules.sets import first, only, rest, size
from ..rules.ships import enemies_of
from .appraisal import SHOTS_KEPT, Prize, appraise, shot_worth
from .close import board_worth, close_worth, raid_worth, ram_worth
from .crew import lock_gain, upkeep_gain, urging_gain
from .weights import Weights

FIRST = 0.01  # for the shot that should come first, of those that add up to the same


class Targets(Record):
    """The enemies that the firing ship has engaged, and the weapons that bear on each."""

    ships: int
    weapons: int  # that bear on any
    prizes: Annotated[list[Prize], Length(PER_SIDE, zeroed=False)]
    bearing: Annotated[list[int], Length(PER_SIDE)]


@compiled
def _find_targets(setup: Setup, state: State, weights: Weights, targets: Targets) -> None:
    enemies = enemies_of(state, state.turn.shooter)
    while enemies:
        target, enemies = first(enemies), rest(enemies)
        if engagement_with(state, target).range != Range.NONE:
            bearing = targets.bearing[target % PER_SIDE] = bearing_on(setup, state, target)
            targets.ships, targets.weapons = targets.ships | only(target), targets.weapons | bearing
            appraise(setup, state, weights, target, targets.prizes[target % PER_SIDE])


@compiled
def _worth(
    setup: Setup, state: State, weights: Weights, prize: Prize, weapons: int, distance: Range
) -> float:
    for place in range(prize.shot_count):
        if prize.shots[place].weapons == weapons and prize.shots[place].distance == distance:
            return prize.shots[place].worth
    raised = shields_left(setup, state, prize.ship)
    worth = shot_worth(setup, state, weights, state.turn.shooter, prize, weapons, distance, raised)
    if prize.shot_count < SHOTS_KEPT:
        shot = prize.shots[prize.shot_count]
        shot.weapons, shot.distance, shot.worth = weapons, distance, worth
        prize.shot_count += 1
    return worth


@compiled
def _best_use(
    setup: Setup, state: State, weights: Weights, prize: Prize, weapons: int, distance: Range
) -> float:
    """Of these weapons, holding back any torpedoes or nova cannon that aren't worth firing."""
    if weapons == 0:
        return 0.0
    guns, others = weapons, weapons & ~setup.designs[state.turn.shooter].batteries
    while others:
        if setup.designs[state.turn.shooter].weapons[first(others)].kind != WeaponKind.LANCE:
            guns &= ~(others & -others)
        others = rest(others)
    worth = _worth(setup, state, weights, prize, weapons, distance)
    if guns and guns != weapons:
        worth = max(worth, _worth(setup, state, weights, prize, guns, distance))
    return max(0.0, worth)


@compiled
def _elsewhere(
    setup: Setup, state: State, weights: Weights, targets: Targets, but: int, spent: int
) -> float:
    """The best that the weapons not in `spent` can do to any one other enemy."""
    best, ships = 0.0, targets.ships
    while ships:
        place, ships = first(ships) % PER_SIDE, rest(ships)
        prize, weapons = targets.prizes[place], targets.bearing[place] & ~spent
        if weapons and prize.ship != but:
            distance = engagement_with(state, prize.ship).range
            best = max(best, _best_use(setup, state, weights, prize, weapons, distance))
    return best


@compiled
def rate_bearings(setup: Setup, state: State, weights: Weights, moves: Moves) -> None:
    targets, prize, target = Targets(), Prize(), state.task.target
    _find_targets(setup, state, weights, targets)
    appraise(setup, state, weights, target, prize)
    taken, closing = targets.weapons, 0.0
    if state.task.count and setup.rulings.close_actions:
        own = Prize()
        appraise(setup, state, weights, state.turn.actor, own)
        closing = close_worth(setup, state, weights, own, prize)
    for place in range(moves.count):
        kind, _, arcs, _ = parts_of(moves.actions[place])
        distance = range_for(state, state.task.count, kind)
        weapons = usable_in(setup, state, arcs, target, distance)
        rating = _best_use(setup, state, weights, prize, weapons, distance)
        if taken:
            # Weapons that bear on two enemies go to this one, or stay with the other.
            rating += _elsewhere(setup, state, weights, targets, target, weapons)
            kept = _best_use(setup, state, weights, prize, weapons & ~taken, distance)
            rating = max(rating, kept + _elsewhere(setup, state, weights, targets, target, 0))
        moves.ratings[place] = max(rating, closing) if distance == Range.SHORT else rating


@compiled
def _shot(
    setup: Setup, state: State, weights: Weights, targets: Targets, weapons: int, target: int
) -> float:
    """The worth of the whole phase, if it opens with these weapons."""
    design, prize = setup.designs[state.turn.shooter], targets.prizes[target % PER_SIDE]
    bearing, distance = targets.bearing[target % PER_SIDE], engagement_with(state, target).range
    own = _worth(setup, state, weights, prize, weapons, distance)
    if own < 0.0 or _best_use(setup, state, weights, prize, bearing, distance) == 0.0:
        return own - FIRST  # it costs too much, or can lead to no harm
    others = bearing & ~weapons
    if weapons & design.batteries and not others & design.batteries:
        # Batteries go first, to strip the shields for what follows.
        together = max(own, _best_use(setup, state, weights, prize, bearing, distance)) + FIRST
    else:
        apart = own + _best_use(setup, state, weights, prize, others, distance)
        together = min(apart, _best_use(setup, state, weights, prize, bearing, distance))
    rating = together + _elsewhere(setup, state, weights, targets, target, bearing)
    return max(rating, own + _elsewhere(setup, state, weights, targets, target, weapons))


@compiled
def rate_aims(setup: Setup, state: State, weights: Weights, moves: Moves) -> None:
    """Each by the best attack that it would leave."""
    aimed = State()
    overwrite(aimed, state)
    for place in range(moves.count):
        targets = Targets()
        aimed.turn.locked = only(parts_of(moves.actions[place])[2])
        _find_targets(setup, aimed, weights, targets)
        moves.ratings[place] = _elsewhere(setup, aimed, weights, targets, -1, 0)


@compiled
def rate_shots(setup: Setup, state: State, weights: Weights, moves: Moves) -> None:
    targets, own, shot, best = Targets(), Prize(), 0.0, 0.0
    _find_targets(setup, state, weights, targets)
    for place in range(moves.count):
        kind, _, option, target = parts_of(moves.actions[place])
        rating, prize = -FIRST / 2, targets.prizes[target % PER_SIDE]
        if kind == ActionKind.FIRE or kind == ActionKind.SALVO:
            weapons = weapons_fired(setup, state, kind, option, target)
            rating = _shot(setup, state, weights, targets, weapons, target)
            shot = max(shot, rating)
        elif kind == ActionKind.RAM:
            appraise(setup, state, weights, state.turn.actor, own)
            rating = ram_worth(setup, state, weights, own, prize)
        elif kind == ActionKind.BOARD:  # which follows a ram
            rating = board_worth(setup, state, weights, own, prize)
        moves.ratings[place], best = rating, max(best, rating)
    # An extended action is lost once the guns open, so any is taken first.
    guns = size(targets.weapons & ~setup.designs[state.turn.shooter].bays)
    shot = shot if shot >= best and guns else 0.0
    for place in range(moves.count):
        kind, _, option, target = parts_of(moves.actions[place])
        if kind == ActionKind.LOCK_ON:
            gain = lock_gain(setup, state, weights, shot, guns)
        elif kind == ActionKind.HIT_AND_RUN:
            gain = raid_worth(setup, state, weights, targets.prizes[target % PER_SIDE])
            gain -= best * is_volley_at_stake(setup, state)
        elif is_extended(kind):
            gain = upkeep_gain(setup, state, weights, kind, option)
            if kind == ActionKind.BACKS_INTO_IT:
                gain = max(gain, urging_gain(setup, state, weights, shot, guns))
        else:
            continue
        moves.ratings[place] = best + gain if gain > 0.0 else -FIRST
