"""The rolls that deal damage: shots, torpedo splash, rams, fires and warp blasts."""

from ....rules.core import Dice, Log, compiled, emit, total
from .codes import FIRST_NPC, PLAYER, Aspect, Cause, EventKind, Step
from .damage import strike
from .geometry import needs_loading, players_aspect, reveal, ship_behind
from .records import Setup, State, Task
from .tasks import push
from .weapons import (
    damage_modifier,
    hull_damage,
    impact_damage,
    overshoot,
    runs_on,
    shield_loss,
    throw,
)

FIRE_DIE = 5


@compiled
def spend_shot(setup: Setup, state: State, ship: int, weapon: int) -> None:
    shots = state.ships[ship].shots
    if needs_loading(setup.designs[ship].weapons[weapon]) and shots[weapon] > 0:
        shots[weapon] -= 1


@compiled
def open_fire(setup: Setup, state: State, ship: int, weapon: int, target: int, log: Log) -> Task:
    """Fire a weapon that is sure to hit. Doing so gives away a hidden ship."""
    reveal(state, ship, log)
    spend_shot(setup, state, ship, weapon)
    return push(state, Step.DAMAGE_ROLL, ship, weapon, target)


@compiled
def shot_modifier(setup: Setup, state: State, ship: int, weapon: int, target: int) -> int:
    npc = state.ships[max(ship, target)]
    aspect = players_aspect(npc.bearing) if ship >= FIRST_NPC else npc.aspect
    kind, size = setup.designs[ship].weapons[weapon].kind, setup.designs[target].ship_class
    return damage_modifier(setup.rulings, kind, size, npc.range, aspect)


@compiled
def roll_shot(setup: Setup, state: State, shot: Task, dice: Dice, log: Log) -> tuple[int, int, int]:
    """The damage roll, and the Shields and Hull that it would take. The state is left alone."""
    weapon = setup.designs[shot.ship].weapons[shot.weapon]
    rolled = throw(dice, Step.DAMAGE_ROLL, weapon.damage)
    modifier = shot_modifier(setup, state, shot.ship, shot.weapon, shot.target) + shot.amount
    modifier += weapon.damage.bonus
    emit(log, EventKind.SHOT, shot.ship, shot.weapon, shot.target, rolled, modifier)
    damage, shields = rolled + modifier, state.ships[shot.target].shields
    lost = shield_loss(setup.rulings, weapon, shields, damage)
    return rolled, lost, hull_damage(weapon, setup.designs[shot.target], shields, damage)


@compiled
def roll_damage(setup: Setup, state: State, shot: Task, dice: Dice, log: Log) -> None:
    rolled, shields, hull = roll_shot(setup, state, shot, dice, log)
    strays = runs_on(setup.designs[shot.ship].weapons[shot.weapon])
    if strays and ship_behind(setup, state, shot.target) >= 0:
        push(state, Step.SPLASH_ROLL, shot.ship, shot.weapon, shot.target).amount = rolled
    strike(state, shot.target, Cause.WEAPON, shields, hull, log)


@compiled
def roll_splash(setup: Setup, state: State, shot: Task, dice: Dice, log: Log) -> None:
    behind = ship_behind(setup, state, shot.target)
    if behind < 0:
        return
    weapon = setup.designs[shot.ship].weapons[shot.weapon]
    second = throw(dice, Step.SPLASH_ROLL, weapon.damage)
    damage = overshoot(setup.rulings, weapon, shot.amount, second, setup.designs[shot.target])
    hull = hull_damage(weapon, setup.designs[behind], state.ships[behind].shields, damage)
    emit(log, EventKind.SPLASH, behind, second, hull, shot.ship, shot.weapon)
    if hull > 0:
        strike(state, behind, Cause.SPLASH, 0, hull, log)


@compiled
def ram(state: State, target: int) -> None:
    """Knock the victim off course; each ship then damages the other, and a broadside may follow."""
    victim = state.ships[target]
    victim.aspect, victim.surprised = Aspect.PARALLEL, True
    push(state, Step.RAM_BROADSIDE, target=target)
    push(state, Step.RAM_ROLL, ship=target, target=PLAYER)
    push(state, Step.RAM_ROLL, ship=PLAYER, target=target)


@compiled
def ram_damage(setup: Setup, blow: Task, dice: Dice, log: Log) -> int:
    thrown = setup.designs[blow.ship].damage
    rolled = throw(dice, Step.RAM_ROLL, thrown)
    emit(log, EventKind.RAMMED, blow.ship, blow.target, rolled, thrown.bonus)
    return impact_damage(setup.designs[blow.target], rolled + thrown.bonus)


@compiled
def roll_ram(setup: Setup, state: State, blow: Task, dice: Dice, log: Log) -> None:
    strike(state, blow.target, Cause.RAM, 0, ram_damage(setup, blow, dice, log), log)


@compiled
def roll_fire(state: State, dice: Dice, log: Log) -> None:
    rolled = total(dice, Step.FIRE_ROLL, 1, FIRE_DIE)
    emit(log, EventKind.BURNED, rolled)
    strike(state, PLAYER, Cause.FIRE, 0, rolled, log)


@compiled
def roll_blast(setup: Setup, state: State, target: int, dice: Dice, log: Log) -> None:
    thrown = setup.rulings.warp_blast
    rolled = throw(dice, Step.BLAST_ROLL, thrown)
    emit(log, EventKind.BLAST, target, rolled, thrown.bonus)
    hull = impact_damage(setup.designs[target], rolled + thrown.bonus)
    strike(state, target, Cause.BLAST, 0, hull, log)
