"""From hits to casualties: wounds, saves, and the hazards that hit many units at once.

On a roll to hit or to wound, `flag` marks a re-roll. From the saves on, it marks rending wounds.
"""

from .....rules.core import Dice, Log, compiled, emit, successes, total
from ..blips import reveal
from ..codes import MAX_DICE, NO_SAVE, NOWHERE, Aim, Cause, EventKind, Step, Wreck
from ..records import Setup, State, Task
from ..sight import is_within
from ..tasks import follow, push
from ..tokens import front_group, is_aboard, model_count, side_of, squad_of, unit_of, who
from .blows import Blow, weapon_of, weigh_blow
from .casualties import wound, wounds_left
from .tables import (
    IGNORES_ARMOUR,
    IMPOSSIBLE,
    best_save,
    kills_outright,
    rerolls_wounds,
    to_ignore,
    to_wound_with,
)

RADIATION_WOUNDS_ON = 4


@compiled
def take_a_handful(state: State, task: Task) -> None:
    """Leave for later the attacks that are too many for one roll."""
    if task.amount > MAX_DICE:
        follow(state, task, task.step, task.amount - MAX_DICE)
        task.amount = MAX_DICE


@compiled
def rolls_again(state: State, task: Task, passed: int) -> bool:
    """Take up the dice that failed, unless they have been re-rolled already."""
    if task.flag or passed == task.amount:
        return False
    again = follow(state, task, task.step, task.amount - passed)
    again.flag, again.spent = True, passed
    return True


@compiled
def tell_reroll(setup: Setup, state: State, task: Task, passed: int, log: Log) -> None:
    weapon = weapon_of(setup, state, task).number
    emit(log, EventKind.REROLLED, who(state, task.token), task.step, weapon, task.amount, passed)


@compiled
def _pass_on(state: State, task: Task, step: Step, count: int, rending: bool = False) -> None:
    if count > 0:
        following = follow(state, task, step, min(MAX_DICE, count))
        following.flag, following.spent = rending, 0


@compiled
def land_hits(state: State, task: Task, hits: int) -> None:
    _pass_on(state, task, Step.WOUND_ROLL if task.aim == Aim.UNIT else Step.ARMOUR_ROLL, hits)


@compiled
def _wounds_on(setup: Setup, state: State, task: Task) -> tuple[int, bool]:
    """Against the Toughness of the models that fall first, and whether failures are re-rolled."""
    if task.cause == Cause.RADIATION:
        return RADIATION_WOUNDS_ON, False
    unit, weapon, blow = unit_of(setup, state, task.target), weapon_of(setup, state, task), Blow()
    weigh_blow(setup, state, task, blow)
    toughness = unit.groups[front_group(squad_of(state, task.target))].toughness
    needed = to_wound_with(weapon, blow.strength, toughness)
    return needed, needed != IMPOSSIBLE and rerolls_wounds(weapon, blow.strength, toughness)


@compiled
def roll_wounds(setup: Setup, state: State, task: Task, dice: Dice, log: Log) -> None:
    """Hits on a walker skip to its saves."""
    if not is_aboard(state, task.target):
        return
    if unit_of(setup, state, task.target).armour:
        _pass_on(state, task, Step.SAVE_ROLL, task.amount)
        return
    needed, rerolls = _wounds_on(setup, state, task)
    wounds = successes(dice, purpose(task), task.amount, 6, needed)
    if task.flag:
        tell_reroll(setup, state, task, wounds, log)
    else:
        emit(log, EventKind.WOUNDS, who(state, task.target), task.cause, task.amount, wounds)
    if not (rerolls and rolls_again(state, task, wounds)):
        step = Step.REND_ROLL if weapon_of(setup, state, task).rending else Step.SAVE_ROLL
        _pass_on(state, task, step, task.spent + wounds)


@compiled
def roll_rending(setup: Setup, state: State, task: Task, dice: Dice, log: Log) -> None:
    """Which of the wounds were 6s: one face among those that wound."""
    if not is_aboard(state, task.target):
        return
    faces = max(1, 7 - _wounds_on(setup, state, task)[0])
    sixes = successes(dice, purpose(task), task.amount, faces, faces)
    if sixes:
        weapon = weapon_of(setup, state, task).number
        emit(log, EventKind.RENDED, who(state, task.target), weapon, sixes)
    _pass_on(state, task, Step.SAVE_ROLL, task.amount - sixes)
    _pass_on(state, task, Step.SAVE_ROLL, sixes, True)


@compiled
def purpose(task: Task) -> int:
    """Each side's dice of each sort have their own run. See `Dice`."""
    return task.step + 16 * side_of(task.token)


@compiled
def _weigh_wounds(setup: Setup, state: State, task: Task, blow: Blow) -> tuple[int, int]:
    """The group that they fall on, and how many it can take."""
    squad = squad_of(state, task.target)
    weigh_blow(setup, state, task, blow)
    blow.ap = min(blow.ap, IGNORES_ARMOUR) if task.flag else blow.ap
    group = task.group if task.cause == Cause.OVERHEAT else front_group(squad)
    if kills_outright(blow.strength, unit_of(setup, state, task.target).groups[group]):
        return group, squad.models[group]
    return group, wounds_left(setup, state, task.target, group)


@compiled
def roll_saves(setup: Setup, state: State, task: Task, dice: Dice, log: Log) -> None:
    """Where a unit has other models to fall back on, one group takes no more than could kill it."""
    if not is_aboard(state, task.target):
        return
    unit, squad, blow = unit_of(setup, state, task.target), squad_of(state, task.target), Blow()
    group, room = _weigh_wounds(setup, state, task, blow)
    is_last = (
        unit.armour > 0 or task.cause == Cause.OVERHEAT or squad.models[group] == model_count(squad)
    )
    count = task.amount if is_last else min(task.amount, room)
    needed = best_save(unit.groups[group], blow.ap, blow.cover)
    unsaved = count - successes(dice, purpose(task), count, 6, needed)
    if needed != NO_SAVE:
        emit(log, EventKind.SAVED, who(state, task.target), needed, count, count - unsaved)
    if unit.armour > 0:
        _pass_on(state, task, Step.ARMOUR_ROLL, unsaved if blow.strength > 0 else 0)
        return
    _pass_on(state, task, Step.SAVE_ROLL, task.amount - count, task.flag)
    if to_ignore(unit.groups[group], blow.strength, blow.ap) != NO_SAVE:
        _pass_on(state, task, Step.PAIN_ROLL, unsaved)
    else:
        _suffer(setup, state, task, blow, group, min(unsaved, room), log)


@compiled
def roll_pain(setup: Setup, state: State, task: Task, dice: Dice, log: Log) -> None:
    """Feel no pain, against the wounds that weren't saved."""
    if not is_aboard(state, task.target):
        return
    blow = Blow()
    group, room = _weigh_wounds(setup, state, task, blow)
    needed = to_ignore(unit_of(setup, state, task.target).groups[group], blow.strength, blow.ap)
    ignored = successes(dice, purpose(task), task.amount, 6, needed)
    emit(log, EventKind.IGNORED, who(state, task.target), needed, task.amount, ignored)
    _suffer(setup, state, task, blow, group, min(task.amount - ignored, room), log)


@compiled
def _suffer(
    setup: Setup, state: State, task: Task, blow: Blow, group: int, count: int, log: Log
) -> None:
    if count > 0:
        state.tokens[task.target].rattled |= weapon_of(setup, state, task).pinning
        outright = kills_outright(blow.strength, unit_of(setup, state, task.target).groups[group])
        wound(setup, state, task.target, group, count, outright, log)


@compiled
def roll_explosion(setup: Setup, state: State, task: Task, dice: Dice, log: Log) -> None:
    inches = total(dice, purpose(task), 1, 6)
    emit(log, EventKind.ROLLED, NOWHERE, Step.EXPLOSION_ROLL, inches)
    for token, counter in enumerate(state.tokens):
        if is_aboard(state, token) and is_within(setup.deck, task.square, counter.square, inches):
            expose_to_hazard(state, token, log)
    push(state, Step.HAZARD).cause = Cause.EXPLOSION


@compiled
def expose_to_hazard(state: State, token: int, log: Log) -> None:
    state.tokens[token].marked = True
    reveal(state, token, log)


@compiled
def pass_hazard_on(setup: Setup, state: State, task: Task) -> None:
    """Hit every model of the next marked unit. Radiation and a small blast can't hurt a walker."""
    for token, counter in enumerate(state.tokens):
        if counter.marked:
            counter.marked = False
            if is_aboard(state, token) and unit_of(setup, state, token).armour == 0:
                follow(state, task, Step.HAZARD, 0)
                follow(
                    state, task, Step.WOUND_ROLL, model_count(squad_of(state, token))
                ).target = token
                return


@compiled
def roll_danger(setup: Setup, state: State, task: Task, dice: Dice, log: Log) -> None:
    """Each model is wounded on a 1, with no armour or cover save. A walker is immobilised."""
    if not is_aboard(state, task.token):
        return
    squad = squad_of(state, task.token)
    count = model_count(squad)
    hurt = count - successes(dice, purpose(task), count, 6, 2)
    emit(log, EventKind.WOUNDS, who(state, task.token), Cause.DEBRIS, count, hurt)
    if hurt > 0 and unit_of(setup, state, task.token).armour > 0:
        squad.immobilised = True
        emit(log, EventKind.WRECK, who(state, task.token), 1, Wreck.IMMOBILISED)
    elif hurt > 0:
        push(state, Step.SAVE_ROLL, task.token, task.token, hurt).cause = Cause.DEBRIS
