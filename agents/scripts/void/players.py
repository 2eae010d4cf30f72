"""How the script rates the players' moves and options."""

from ....rules.core import Moves, compiled
from ....rules.void.actions import WAYS, Kind, parts_of
from ....rules.void.attacks import shot_modifier
from ....rules.void.codes import (
    CREW,
    CRITICALS,
    FIRST_NPC,
    PLAYER,
    Cover,
    Critical,
    Mount,
    Move,
    Objective,
    Range,
    Step,
    Turn,
)
from ....rules.void.estimate import value
from ....rules.void.geometry import is_armed, is_fighting, is_ready, is_seen, needs_loading
from ....rules.void.player_options import has_lock
from ....rules.void.player_orders import move_of
from ....rules.void.records import Setup, State, Task
from ....rules.void.tasks import top
from .appraisal import (
    beats,
    chances,
    critical_fear,
    criticals_needed,
    disability,
    excess,
    is_quarry,
    progress,
    shot_progress,
    weapon_loss,
    worth,
)
from .survey import Change, Survey, posture, prospect, take_survey
from .weights import Weights

SHIELDS_RESTORED = 2.2  # the mean of 1d5l


@compiled
def rate_moves(setup: Setup, state: State, weights: Weights, moves: Moves) -> None:
    """Each move is worth its gain on a success, less the GM's hard move on a miss."""
    survey = Survey()
    take_survey(setup, state, weights, survey)
    after = state.round.moves_left - 1
    standing = posture(setup, state, weights, survey, Change(), after)
    idling = survey.hard_move if after == 0 and not state.round.has_rolled else 0.0
    for place in range(moves.count):
        kind, _, option, target = parts_of(moves.actions[place])
        if kind == Kind.PASS:
            rating = -idling
        elif kind == Kind.WIDE_TURN:
            change = Change()
            change.wide_turn = WAYS[option]
            rating = posture(setup, state, weights, survey, change, after) - standing
            rating += weights.wide_turn - idling
        else:
            succeeds, full = chances(setup, state, move_of(kind))
            contact = survey.contacts[target]
            if kind == Kind.FIRE:
                rating = (
                    weights.fire
                    + contact.gains[option]
                    - succeeds * weights.return_fire * contact.reply
                )
            elif kind == Kind.BOARD:
                rating = weights.board + contact.boarding
                if setup.rulings.boarding_reply:
                    rating -= succeeds * weights.return_fire * contact.reply
            elif kind == Kind.THRUSTERS or kind == Kind.HEADING:
                gain = _best_manoeuvre(setup, state, weights, survey, kind, after) - standing
                rating = succeeds * gain - (succeeds - full) * weights.fuel
            else:
                rating = _support(setup, state, weights, survey, kind, target, succeeds, full)
            rating -= (1.0 - succeeds) * survey.hard_move
        moves.ratings[place] = rating


@compiled
def _support(
    setup: Setup,
    state: State,
    weights: Weights,
    survey: Survey,
    kind: int,
    target: int,
    succeeds: float,
    full: float,
) -> float:
    command = state.command
    match kind:
        case Kind.REPEL:
            harried = survey.contacts[command.boarders_from].boarding
            return weights.repel * (succeeds * survey.fear + full * harried) / command.boarders_due
        case Kind.BRACE:
            held = succeeds + full if command.brace == 0 else full * (2 - command.brace)
            return held * (weights.brace * survey.hard_move - weights.brace_cost)
        case Kind.LOCK:
            ship = state.ships[target]
            usable = prospect(setup, state, weights, survey, target, ship.range, ship.bearing) > 0
            if has_lock(state, target) or not usable:
                return 0.0
            one_critical = progress(weights, criticals_needed(setup, state, target), 1)
            gain = succeeds * weights.lock * survey.contacts[target].worth * one_critical
            return gain / 2 if command.lock else gain
        case Kind.SWEEP:
            bonus = 0.0 if command.sweep_bonus else full * weights.sweep
            return bonus + succeeds * _hidden_worth(setup, state, weights, survey)
        case Kind.REFIT:
            best = weights.fuel if command.fuel_penalty else 0.0
            for weapon in range(setup.designs[PLAYER].weapon_count):
                best = max(best, _reload_gain(setup, state, weights, survey, weapon))
            return succeeds * best
        case _:
            first, second = _best_repairs(setup, state, weights, survey.fear)
            return weights.repair * (succeeds * first + full * second)


@compiled
def _hidden_worth(setup: Setup, state: State, weights: Weights, survey: Survey) -> float:
    found = 0.0
    for index in range(FIRST_NPC, setup.npc_end):
        ship = state.ships[index]
        if is_fighting(ship) and ship.cover != Cover.NONE and ship.range <= Range.AUGURY:
            found += (
                weights.find * survey.contacts[index].worth + weights.find_beaten * ship.disarmed
            )
    return found


@compiled
def _reload_gain(
    setup: Setup, state: State, weights: Weights, survey: Survey, weapon: int
) -> float:
    if (
        not needs_loading(setup.designs[PLAYER].weapons[weapon])
        or state.ships[PLAYER].shots[weapon]
    ):
        return 0.0
    best = 0.0
    for index in range(FIRST_NPC, setup.npc_end):
        ship = state.ships[index]
        if is_fighting(ship):
            otherwise = prospect(setup, state, weights, survey, index, ship.range, ship.bearing)
            best = max(best, survey.contacts[index].gains[weapon] - otherwise)
    return 0.0 if state.command.offline[weapon] else weights.reload * best


@compiled
def _repair_gain(
    setup: Setup, state: State, weights: Weights, fear: float, kind: int, option: int
) -> float:
    match kind:
        case Kind.RESTORE_SHIELDS:
            lost = setup.designs[PLAYER].shields - state.ships[PLAYER].shields
            return weights.patch_up * weights.feared_shield * min(SHIELDS_RESTORED, lost)
        case Kind.RESTORE_HULL:
            return weights.patch_up * weights.feared_hull
        case Kind.UNDO_CRITICAL:
            return weights.undo * fear + disability(setup, state, weights, Critical(option))
        case _:
            return weights.undo * fear + weights.weapon_offline * weapon_loss(setup, state, option)


@compiled
def _best_repairs(setup: Setup, state: State, weights: Weights, fear: float) -> tuple[float, float]:
    """The gains from the best option, and from the best for a second pick."""
    command = state.command
    first = 0.0
    if state.ships[PLAYER].hull < setup.designs[PLAYER].hull:
        first = _repair_gain(setup, state, weights, fear, Kind.RESTORE_HULL, 0)
    if not command.criticals[Critical.SHIELD_GENERATOR]:
        first = max(first, _repair_gain(setup, state, weights, fear, Kind.RESTORE_SHIELDS, 0))
    second = first
    for critical in range(CRITICALS):
        if command.criticals[critical]:
            gain = _repair_gain(setup, state, weights, fear, Kind.UNDO_CRITICAL, critical)
            first, second = max(first, gain), max(second, min(first, gain))
    for weapon in range(setup.designs[PLAYER].weapon_count):
        if command.offline[weapon]:
            gain = _repair_gain(setup, state, weights, fear, Kind.UNDO_OFFLINE, weapon)
            first, second = max(first, gain), max(second, min(first, gain))
    return first, second


@compiled
def _manoeuvre(
    setup: Setup,
    state: State,
    weights: Weights,
    survey: Survey,
    kind: int,
    option: int,
    target: int,
    after: int,
) -> float:
    """How the players would stand after a thruster option or a new heading."""
    change = Change()
    change.turn, change.stop, change.ship = Turn(option), kind == Kind.STOP, target
    change.closer, change.astern = (
        (kind == Kind.CLOSE) - (kind == Kind.OPEN),
        kind == Kind.POWER_PAST,
    )
    standing = posture(setup, state, weights, survey, change, after)
    return (
        standing + _ram_gain(setup, state, weights, survey, target)
        if kind == Kind.RAM
        else standing
    )


@compiled
def _ram_gain(setup: Setup, state: State, weights: Weights, survey: Survey, target: int) -> float:
    own, theirs, contact = setup.designs[PLAYER], setup.designs[target], survey.contacts[target]
    hull, needed = state.ships[target].hull, criticals_needed(setup, state, target)
    overflows = beats(own.damage, theirs.armour + hull)
    dealt = excess(own.damage, theirs.armour) - excess(own.damage, theirs.armour + hull)
    gain = contact.worth * (
        overflows * progress(weights, needed, 1) + weights.hull_chip * dealt / (hull + 1)
    )
    broadside = 0.0
    for weapon in range(own.weapon_count):
        mount = own.weapons[weapon].mount
        if (mount == Mount.BROADSIDE or mount == Mount.DORSAL) and is_ready(
            setup, state, PLAYER, weapon
        ):
            broadside = max(broadside, _hit_gain(setup, state, weights, PLAYER, weapon, target))
    harm = weights.feared_hull * excess(theirs.damage, own.armour)
    harm += survey.fear * beats(theirs.damage, own.armour + state.ships[PLAYER].hull)
    return weights.ram * (gain + broadside) - harm


@compiled
def _best_manoeuvre(
    setup: Setup, state: State, weights: Weights, survey: Survey, kind: int, after: int
) -> float:
    if kind == Kind.HEADING:
        best = -9.0
        for turn in range(Turn.STARBOARD, Turn.PORT + 1):
            best = max(
                best, _manoeuvre(setup, state, weights, survey, Kind.COME_TO, turn, 0, after)
            )
        return weights.heading + best + (0.0 if after else weights.last_heading)
    # Only the likeliest option for each ship is weighed here, to keep playouts quick.
    best = -9.0
    for target in range(FIRST_NPC, setup.npc_end):
        ship = state.ships[target]
        if is_seen(state, ship) and (is_armed(ship) or is_quarry(setup, target)):
            option = Kind.RAM if ship.range == Range.BOARDING else Kind.CLOSE
            option = Kind.OPEN if setup.objective == Objective.ESCAPE else option
            best = max(best, _manoeuvre(setup, state, weights, survey, option, 0, target, after))
    return weights.thrusters + best


@compiled
def _hit_gain(
    setup: Setup, state: State, weights: Weights, ship: int, weapon: int, target: int
) -> float:
    """From a shot that needs no roll to hit: an ally's, or a broadside after a ram."""
    fired, modifier = (
        setup.designs[ship].weapons[weapon],
        shot_modifier(setup, state, ship, weapon, target),
    )
    gain = (
        worth(setup, state, weights, target)
        * shot_progress(setup, state, weights, fired, target, modifier)[0]
    )
    return gain - (weights.ammunition if needs_loading(fired) else 0.0)


@compiled
def rate_options(setup: Setup, state: State, weights: Weights, moves: Moves) -> None:
    """Rate an ally's shots, or the options at a pending step. Passing is 0."""
    task, survey = top(state) if state.task_count else Task(), Survey()
    if state.task_count and task.step in (
        Step.THRUSTERS,
        Step.HEADING,
        Step.REFIT,
        Step.SPEND_BRACE,
    ):
        take_survey(setup, state, weights, survey)
    for place in range(moves.count):
        kind, ship, option, target = parts_of(moves.actions[place])
        if kind == Kind.FIRE or kind == Kind.ALLY_FIRE:
            rating = _hit_gain(setup, state, weights, ship, option, target)
        elif Kind.STOP <= kind <= Kind.COME_TO:
            after = state.round.moves_left
            rating = _manoeuvre(setup, state, weights, survey, kind, option, target, after)
        elif Kind.RESTORE_SHIELDS <= kind <= Kind.UNDO_OFFLINE:
            fear = critical_fear(setup, state, weights)
            rating = _repair_gain(setup, state, weights, fear, kind, option)
        else:
            rating = _option(setup, state, weights, survey, task, kind, option)
        moves.ratings[place] = rating


@compiled
def _option(
    setup: Setup, state: State, weights: Weights, survey: Survey, task: Task, kind: int, option: int
) -> float:
    match kind:
        case Kind.OFFICER:
            stats = setup.stats[option]
            needed_next = state.round.moves_left > 0 and option != CREW and task.move != Move.FIRE
            edge = max(0, stats[Move.FIRE] - setup.stats[CREW][Move.FIRE]) if needed_next else 0
            return 0.05 * (stats[task.move] - weights.keep_gunner * edge)
        case Kind.SPEND_LOCK:
            if not task.full:
                return 0.3
            # The 15+ already brings a Critical, so keep the lock unless this ship is nearly done.
            return (
                0.05
                if criticals_needed(setup, state, task.target) <= 1 + (state.command.lock > 1)
                else -0.02
            )
        case Kind.SPEND_BRACE:
            harm = weights.feared_shield * task.shield_loss + weights.feared_hull * task.amount
            harm += survey.fear if task.amount > state.ships[PLAYER].hull else 0.0
            return harm - weights.spend_brace * survey.hard_move
        case Kind.INFLICT_CRITICAL:
            return 0.3
        case Kind.BEACHHEAD:
            if criticals_needed(setup, state, task.target) == 1 and is_armed(
                state.ships[task.target]
            ):
                return 0.0
            return (
                0.3 + setup.rulings.beachhead_odds / 100 - value(setup, state) - weights.beachhead
            )
        case Kind.RELOAD:
            return 0.01 + _reload_gain(setup, state, weights, survey, option)
        case Kind.FEED_ENGINE:
            return weights.fuel
        case _:
            return 0.0
