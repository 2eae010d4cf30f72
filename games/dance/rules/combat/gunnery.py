"""Opening fire, and the rolls of macrobatteries and lances."""

from .....rules.core import Dice, Log, Moves, compiled, emit, total
from ..actions import ActionKind, allow
from ..codes import (
    MAX_MODIFIER,
    CriticalEffect,
    EventKind,
    Harm,
    LockHelps,
    Part,
    Period,
    Phase,
    Range,
    Skill,
    Step,
    Surprise,
    SurpriseLasts,
    VolleyForfeit,
    WeaponKind,
)
from ..d100 import graded
from ..records import Setup, State, Task, Weapon
from ..rulings import Rulings
from ..sets import first, has, only, rest, size
from ..ships import enemies_of, on_side, shields, side_of, skill, strength
from ..tasks import wait_for
from .arcs import bearing_on, bearing_on_any, engagement_with, is_long, outranging, range_to_beat
from .damage import take_damage

URGING = 5  # the bonus from backs into it


@compiled
def has_surprise(setup: Setup, ship: int) -> bool:
    return setup.surprise == Surprise.PLAYERS + side_of(ship)


@compiled
def _surprise_holds(setup: Setup, state: State) -> bool:
    lingers = setup.rulings.surprise_lasts == SurpriseLasts.ROUND_ONE and state.round_number == 1
    return lingers or state.period == Period.SURPRISE


@compiled
def urging(state: State, ahead: int) -> int:
    """What backs into it adds to a test of the acting ship's, with this many others before it."""
    return URGING if state.turn.urged > ahead else 0


@compiled
def weapons_to_aim(setup: Setup, state: State) -> int:
    """Those that a lock could be given to, while that choice is due."""
    turn = state.turn
    is_due = turn.lock > 0 and turn.locked == 0 and turn.phase == Phase.WEAPONS
    if not is_due or setup.rulings.lock_helps == LockHelps.EVERY_WEAPON:
        return 0
    return bearing_on_any(setup, state) & ~setup.designs[turn.actor].bays


@compiled
def to_hit(
    setup: Setup, state: State, ship: int, weapon: int, target: int, distance: Range, ahead: int
) -> int:
    """`ahead` is how many of the ship's weapons will roll before this one."""
    rulings, built = setup.rulings, setup.designs[ship].weapons[weapon]
    if built.kind == WeaponKind.LANDING_BAY:
        return skill(setup, state, ship, Skill.COMMAND) + built.rating + built.accuracy
    test = skill(setup, state, ship, Skill.BALLISTIC_SKILL) + built.rating + built.accuracy
    test -= state.ships[ship].evasion + state.ships[target].evasion
    if distance == Range.SHORT:
        test += rulings.short_range_bonus
    elif is_long(setup, state, ship, weapon, target, distance):
        test -= rulings.long_range_penalty
    if ship == state.turn.actor:
        is_locked = has(state.turn.locked, weapon) or rulings.lock_helps == LockHelps.EVERY_WEAPON
        test += state.turn.lock * is_locked + urging(state, ahead)
    if has_surprise(setup, ship) and _surprise_holds(setup, state):
        test += rulings.surprise_bonus
    if has(state.ships[ship].out, Part.SENSORS):
        test -= rulings.sensors_penalty
    return test - rulings.nova_penalty if built.kind == WeaponKind.NOVA_CANNON else test


@compiled
def test_for(setup: Setup, state: State, weapon: int, target: int) -> int:
    """What the firing ship needs to hit an enemy that it has engaged."""
    distance = engagement_with(state, target).range
    return to_hit(setup, state, state.turn.shooter, weapon, target, distance, 0)


@compiled
def take_aim(setup: Setup, state: State, weapon: int, target: int) -> int:
    """The same for a roll that is being made, which uses up any urging."""
    turn, test = state.turn, test_for(setup, state, weapon, target)
    if turn.shooter == turn.actor:
        turn.urged = max(0, turn.urged - 1)
    return test


@compiled
def has_a_shot(setup: Setup, state: State) -> bool:
    return bearing_on_any(setup, state) != 0


@compiled
def offer_shots(setup: Setup, state: State, moves: Moves) -> None:
    enemies = enemies_of(state, state.turn.shooter)
    while enemies:
        target, enemies = first(enemies), rest(enemies)
        weapons = bearing_on(setup, state, target)
        if size(weapons & setup.designs[state.turn.shooter].batteries) > 1:
            allow(moves, ActionKind.SALVO, 0, 0, target)
        while weapons:
            allow(moves, ActionKind.FIRE, 0, first(weapons), target)
            weapons = rest(weapons)


@compiled
def weapons_fired(setup: Setup, state: State, kind: int, weapon: int, target: int) -> int:
    """A salvo merges every battery that bears and hasn't fired."""
    if kind == ActionKind.FIRE:
        return only(weapon)
    return bearing_on(setup, state, target) & setup.designs[state.turn.shooter].batteries


@compiled
def open_fire(setup: Setup, state: State, weapons: int, target: int, log: Log) -> None:
    turn, number = state.turn, first(weapons)
    design, ship = setup.designs[turn.shooter], state.ships[turn.shooter]
    emit(log, EventKind.FIRED, turn.shooter, target, weapons)
    turn.fired |= weapons
    ship.reloading |= weapons & design.slow
    if turn.shooter == turn.actor:
        turn.used = turn.busy = 0  # the time for extended actions is past
        if costs_the_volley(setup, state, weapons, target):
            forfeit_volley(setup, state, target, False, log)
    match design.weapons[number].kind:
        case WeaponKind.TORPEDOES:
            ship.salvoes[number] -= 1
            ship.reloading |= weapons if ship.salvoes[number] else 0
            step = Step.GUIDANCE_ROLL if design.weapons[number].guided else Step.TURRET_ROLL
            wait_for(state, step, target, weapons, strength(setup, state, turn.shooter, number))
        case WeaponKind.LANDING_BAY:
            squadrons = strength(setup, state, turn.shooter, number)
            wait_for(state, Step.TURRET_ROLL, target, weapons, squadrons)
        case WeaponKind.NOVA_CANNON:
            ship.reloading |= weapons
            wait_for(state, Step.NOVA_ROLL, target, weapons)
        case _:
            wait_for(state, Step.HIT_ROLL, target, weapons)
    distance = engagement_with(state, target).range
    while weapons:
        if is_long(setup, state, turn.shooter, first(weapons), target, distance):
            ship.fired_at_long_range = True
        weapons = rest(weapons)


@compiled
def is_volley_at_stake(setup: Setup, state: State) -> bool:
    ship = state.turn.shooter
    has_volley = has_surprise(setup, ship) and not has(state.volley_lost, ship)
    return state.period == Period.SURPRISE and has_volley


@compiled
def costs_the_volley(setup: Setup, state: State, weapons: int, target: int) -> bool:
    """Whether firing these gives up the opening volley that follows a surprise round."""
    if not is_volley_at_stake(setup, state):
        return False
    reach = range_to_beat(setup, state, state.turn.shooter, target)
    return weapons & ~outranging(setup.designs[state.turn.shooter], reach) != 0


@compiled
def forfeit_volley(setup: Setup, state: State, target: int, has_closed: bool, log: Log) -> None:
    ship, by_side = state.turn.shooter, setup.rulings.volley_forfeit == VolleyForfeit.SIDE
    state.volley_lost |= with_surprise(setup) if by_side else only(ship)
    emit(log, EventKind.VOLLEY_LOST, ship, target, by_side, has_closed)


@compiled
def with_surprise(setup: Setup) -> int:
    if setup.surprise == Surprise.NONE:
        return 0
    return on_side(setup.ships, setup.surprise - Surprise.PLAYERS)


@compiled
def shields_left(setup: Setup, state: State, target: int) -> int:
    """Against the firing ship."""
    raised = shields(setup.designs[target], state.ships[target])
    return max(0, raised - engagement_with(state, target).shields_spent)


@compiled
def past_shields(setup: Setup, state: State, target: int, hits: int, log: Log) -> int:
    cancelled = min(hits, shields_left(setup, state, target))
    if cancelled:
        engagement_with(state, target).shields_spent += cancelled
        emit(log, EventKind.SHIELDED, target, cancelled)
    return hits - cancelled


@compiled
def degrees_per_hit(rulings: Rulings, weapon: Weapon) -> int:
    if weapon.hit_degrees:
        return weapon.hit_degrees
    return rulings.lance_degrees if weapon.kind == WeaponKind.LANCE else 1


@compiled
def inflict(
    setup: Setup,
    state: State,
    target: int,
    damage: int,
    penetration: int,
    critical: bool,
    effect: CriticalEffect,
    log: Log,
) -> None:
    """A weapon's damage, with what its qualities do to Armour and to the critical."""
    armour = max(0, setup.designs[target].armour - penetration)
    take_damage(setup, state, target, damage, armour, critical, log)
    if state.aftermath.step == Harm.CRITICAL_ROLL:
        state.aftermath.effect = effect


@compiled
def roll_to_hit(setup: Setup, state: State, task: Task, dice: Dice, log: Log) -> None:
    """One weapon's roll. The task gathers a salvo's hits until every battery has rolled."""
    ship, number, target = state.turn.shooter, first(task.weapons), task.target
    weapon, most = setup.designs[ship].weapons[number], strength(setup, state, ship, number)
    every, test = degrees_per_hit(setup.rulings, weapon), take_aim(setup, state, number, target)
    degrees = graded(dice, Step.HIT_ROLL, test, 1, 1 + max(every * (most - 1), weapon.crit)) - 1
    hits = 0 if degrees < 0 else min(most, 1 + degrees // every)
    stopped = hits <= shields_left(setup, state, target) and not setup.rulings.shielded_critical
    is_critical = 0 < weapon.crit <= degrees and not stopped
    emit(log, EventKind.SHOT, ship, number, test, hits, is_critical)
    hits = past_shields(setup, state, target, hits, log)
    count, critical = task.count + hits, task.critical or is_critical
    effect = weapon.effect if is_critical and not task.critical else task.effect
    if rest(task.weapons):
        after = wait_for(state, Step.HIT_ROLL, target, rest(task.weapons), count)
    elif count:
        after = wait_for(state, Step.DAMAGE_ROLL, target, task.weapons, count)
    else:
        if critical:
            inflict(setup, state, target, 0, MAX_MODIFIER, True, effect, log)
        return
    after.amount, after.critical, after.effect = task.amount + hits * weapon.bonus, critical, effect
    after.penetration = max(task.penetration, weapon.penetration if hits else 0)


@compiled
def roll_damage(setup: Setup, state: State, task: Task, dice: Dice, log: Log) -> None:
    weapon = setup.designs[state.turn.shooter].weapons[first(task.weapons)]
    damage = total(dice, Step.DAMAGE_ROLL, task.count * weapon.dice, weapon.sides) + task.amount
    penetration = MAX_MODIFIER if weapon.kind == WeaponKind.LANCE else task.penetration
    inflict(setup, state, task.target, damage, penetration, task.critical, task.effect, log)
