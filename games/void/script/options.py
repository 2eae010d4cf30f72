"""How the script rates the options that the players' moves open, and their allies' shots."""

from ....rules.core import Moves, compiled
from ..rules.actions import ActionKind, parts_of
from ..rules.attacks import shot_modifier
from ..rules.codes import CREW, FIRST_NPC, PLAYER, Critical, HeadingChange, Mount, Move, Step
from ..rules.geometry import is_armed, is_fighting, is_ready, needs_loading
from ..rules.records import Setup, State, Task
from ..rules.tasks import top
from .appraisal import (
    beats,
    critical_fear,
    criticals_needed,
    disability,
    excess,
    progress,
    shot_progress,
    weapon_loss,
    worth,
)
from .prospects import chance_to_win
from .survey import Manoeuvre, Survey, posture, prospect, take_survey
from .weights import Weights

SHIELDS_RESTORED = 2.2  # the mean of 1d5l


@compiled
def reload_gain(setup: Setup, state: State, weights: Weights, survey: Survey, weapon: int) -> float:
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
def repair_gain(
    setup: Setup, state: State, weights: Weights, fear: float, kind: int, option: int
) -> float:
    match kind:
        case ActionKind.RESTORE_SHIELDS:
            lost = setup.designs[PLAYER].shields - state.ships[PLAYER].shields
            return weights.patch_up * weights.feared_shield * min(SHIELDS_RESTORED, lost)
        case ActionKind.RESTORE_HULL:
            return weights.patch_up * weights.feared_hull
        case ActionKind.UNDO_CRITICAL:
            return weights.undo * fear + disability(setup, state, weights, Critical(option))
        case _:
            return weights.undo * fear + weights.weapon_offline * weapon_loss(setup, state, option)


@compiled
def manoeuvre(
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
    change = Manoeuvre()
    change.turn, change.stop, change.ship = HeadingChange(option), kind == ActionKind.STOP, target
    change.closer, change.astern = (
        (kind == ActionKind.CLOSE) - (kind == ActionKind.OPEN),
        kind == ActionKind.POWER_PAST,
    )
    standing = posture(setup, state, weights, survey, change, after)
    return (
        standing + _ram_gain(setup, state, weights, survey, target)
        if kind == ActionKind.RAM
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
        if kind == ActionKind.FIRE or kind == ActionKind.ALLY_FIRE:
            rating = _hit_gain(setup, state, weights, ship, option, target)
        elif ActionKind.STOP <= kind <= ActionKind.COME_TO:
            after = state.round.moves_left
            rating = manoeuvre(setup, state, weights, survey, kind, option, target, after)
        elif ActionKind.RESTORE_SHIELDS <= kind <= ActionKind.UNDO_OFFLINE:
            fear = critical_fear(setup, state, weights)
            rating = repair_gain(setup, state, weights, fear, kind, option)
        else:
            rating = _option(setup, state, weights, survey, task, kind, option)
        moves.ratings[place] = rating


@compiled
def _option(
    setup: Setup, state: State, weights: Weights, survey: Survey, task: Task, kind: int, option: int
) -> float:
    match kind:
        case ActionKind.OFFICER:
            stats = setup.stats[option]
            needed_next = state.round.moves_left > 0 and option != CREW and task.move != Move.FIRE
            edge = max(0, stats[Move.FIRE] - setup.stats[CREW][Move.FIRE]) if needed_next else 0
            return 0.05 * (stats[task.move] - weights.keep_gunner * edge)
        case ActionKind.SPEND_LOCK:
            if not task.full:
                return 0.3
            # The 15+ already brings a Critical, so keep the lock unless this ship is nearly done.
            return (
                0.05
                if criticals_needed(setup, state, task.target) <= 1 + (state.command.lock > 1)
                else -0.02
            )
        case ActionKind.SPEND_BRACE:
            harm = weights.feared_shield * task.shield_loss + weights.feared_hull * task.amount
            harm += survey.fear if task.amount > state.ships[PLAYER].hull else 0.0
            return harm - weights.spend_brace * survey.hard_move
        case ActionKind.INFLICT_CRITICAL:
            return 0.3
        case ActionKind.BEACHHEAD:
            if criticals_needed(setup, state, task.target) == 1 and is_armed(
                state.ships[task.target]
            ):
                return 0.0
            return (
                0.3
                + setup.rulings.beachhead_odds / 100
                - chance_to_win(setup, state)
                - weights.beachhead
            )
        case ActionKind.RELOAD:
            return 0.01 + reload_gain(setup, state, weights, survey, option)
        case ActionKind.FEED_ENGINE:
            return weights.fuel
        case _:
            return 0.0
