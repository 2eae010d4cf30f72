"""A volley, gun by gun: its rolls to hit, overheating and blasts."""

from .....rules.core import Dice, Log, compiled, emit, successes, total
from ..blips import reveal
from ..codes import (
    MAX_GUNS,
    NOWHERE,
    Aim,
    Ammunition,
    Cause,
    EventKind,
    Firing,
    Ground,
    Pattern,
    Room,
    Step,
)
from ..moving.paths import rounded_to_squares
from ..records import Setup, State, Task, Unit, Weapon
from ..sight import inches_between, is_shut
from ..tasks import follow, push
from ..tokens import is_aboard, model_count, occupant, room_at, squad_of, unit_of, who
from .armour import armour_of
from .tables import to_hit
from .targets import is_relentless, loaded, shots_from
from .wounding import land_hits, purpose, rolls_again, take_a_handful, tell_reroll

CORRIDOR_BREAKING_STRENGTH = 8
ON_TARGET = 5  # or more on a D6, which is one time in three


@compiled
def open_fire(
    setup: Setup, state: State, token: int, aim: Aim, target: int, square: int, log: Log
) -> Task:
    """Returns the volley, whose `flag` is for the guns' alternative profiles."""
    reveal(state, token, log)
    emit(
        log,
        EventKind.FIRED,
        who(state, token),
        aim,
        who(state, target) if aim == Aim.UNIT else target,
    )
    state.engine_disturbed |= room_at(setup, state, square) == Room.ENGINE
    push(state, Step.NERVE).flag = True
    volley = push(state, Step.VOLLEY, token, target)
    volley.aim, volley.square = aim, square
    return volley


@compiled
def fire_next_gun(setup: Setup, state: State, volley: Task) -> None:
    """A volley goes through a unit's guns one by one, while shooter and target both stand."""
    token, unit = volley.token, unit_of(setup, state, volley.token)
    stands = (
        is_aboard(state, volley.target)
        if volley.aim == Aim.UNIT
        else armour_of(setup, state, volley) > 0
    )
    if not (stands and is_aboard(state, token)):
        return
    origin = state.tokens[token].square
    inches = inches_between(setup.deck, origin, volley.square)
    chosen = Ammunition.ALTERNATIVE if volley.flag else Ammunition.USUAL
    ammunition = chosen if volley.aim == Aim.UNIT else Ammunition.STRONGEST
    for place in range(volley.amount, unit.group_count * MAX_GUNS):
        group = place // MAX_GUNS
        number = loaded(unit.groups[group], place % MAX_GUNS, ammunition)
        count, gun = (
            shots_from(setup, state, token, group, number, inches),
            unit.groups[group].guns[number],
        )
        if count:
            follow(state, volley, Step.VOLLEY, place + 1)
            state.tokens[token].no_charge |= forfeits_the_charge(unit, group, gun)
            is_blast = _scatters(gun, volley)
            if gun.strength >= CORRIDOR_BREAKING_STRENGTH and not is_blast:
                _batter_corridor(setup, state, volley.square)
            step = Step.BLAST_ROLL if is_blast else Step.HIT_ROLL
            is_tested_first = gun.gets_hot and not rolls_to_hit(gun, volley)
            shot = follow(state, volley, Step.HOT_ROLL if is_tested_first else step, count)
            shot.cause, shot.group, shot.gun, shot.flag = Cause.GUN, group, number, False
            if volley.aim == Aim.UNIT and not is_blast:
                shot.square = origin
            return


@compiled
def forfeits_the_charge(unit: Unit, group: int, gun: Weapon) -> bool:
    return gun.firing <= Firing.HEAVY and not is_relentless(unit, group)


@compiled
def _scatters(gun: Weapon, shot: Task) -> bool:
    return gun.pattern >= Pattern.BLAST and shot.aim == Aim.UNIT


@compiled
def rolls_to_hit(gun: Weapon, shot: Task) -> bool:
    return gun.pattern != Pattern.TEMPLATE and not _scatters(gun, shot)


@compiled
def _batter_corridor(setup: Setup, state: State, square: int) -> None:
    if (
        setup.rulings.corridor_damage
        and setup.deck.squares[square].corridor
        and state.ground[square] == Ground.CLEAR
    ):
        push(state, Step.CORRIDOR_ROLL).square = square


@compiled
def roll_corridor(state: State, task: Task, dice: Dice, log: Log) -> None:
    if total(dice, purpose(task), 1, 6) == 6 and state.ground[task.square] == Ground.CLEAR:
        state.ground[task.square] = Ground.DAMAGED
        emit(log, EventKind.DAMAGED, task.square)


@compiled
def roll_hits(setup: Setup, state: State, shot: Task, dice: Dice, log: Log) -> None:
    """A twin-linked gun overheats only on a re-rolled 1."""
    take_a_handful(state, shot)
    model = unit_of(setup, state, shot.token).groups[shot.group]
    gun = model.guns[shot.gun]
    if gun.pattern == Pattern.TEMPLATE:
        hits = total(dice, purpose(shot), shot.amount, 6)
    else:
        hits = successes(dice, purpose(shot), shot.amount, 6, to_hit(model.bs))
    if shot.flag:
        tell_reroll(setup, state, shot, hits, log)
    else:
        emit(log, EventKind.HITS, who(state, shot.token), shot.group, shot.gun, shot.amount, hits)
    may_reroll = gun.rerolls_hits and rolls_to_hit(gun, shot) and model.bs > 0
    if may_reroll and rolls_again(state, shot, hits):
        return
    if gun.gets_hot and rolls_to_hit(gun, shot) and hits < shot.amount:
        follow(state, shot, Step.HOT_ROLL, shot.amount - hits)
    land_hits(state, shot, shot.spent + hits)


@compiled
def roll_overheating(setup: Setup, state: State, shot: Task, dice: Dice, log: Log) -> None:
    """Which of the misses were 1s: one face among those that miss.

    A gun that doesn't roll to hit rolls a die first instead, and on a 1 doesn't fire.
    """
    if not is_aboard(state, shot.token):
        return
    take_a_handful(state, shot)
    model = unit_of(setup, state, shot.token).groups[shot.group]
    gun = model.guns[shot.gun]
    faces = to_hit(model.bs) - 1 if rolls_to_hit(gun, shot) else 6
    ones = shot.amount - successes(dice, purpose(shot), shot.amount, faces, 2)
    if ones:
        emit(log, EventKind.WOUNDS, who(state, shot.token), Cause.OVERHEAT, shot.amount, ones)
        burn = push(state, Step.SAVE_ROLL, shot.token, shot.token, ones)
        burn.cause, burn.group = Cause.OVERHEAT, shot.group
    if ones < shot.amount and not rolls_to_hit(gun, shot):
        step = Step.BLAST_ROLL if _scatters(gun, shot) else Step.HIT_ROLL
        follow(state, shot, step, shot.amount - ones)


@compiled
def roll_scatter(why: int, skill: int, dice: Dice) -> tuple[int, int]:
    """The inches that something strays, and in which of the eight directions."""
    if total(dice, why, 1, 6) >= ON_TARGET:
        return 0, 0
    inches = max(0, total(dice, why, 2, 6) - skill)
    return inches, total(dice, why, 1, 8) - 1 if rounded_to_squares(inches) else 0


@compiled
def squares_strayed(inches: int, direction: int) -> int:
    """A rolled distance, to the nearest whole square along that line."""
    return round(inches / (4.25 if direction & 1 else 3.0))


@compiled
def roll_blast(setup: Setup, state: State, shot: Task, dice: Dice, log: Log) -> None:
    """One blast at a time, aimed at `square`. It stops at a wall, and hits friend or foe."""
    if shot.amount > 1:
        follow(state, shot, Step.BLAST_ROLL, shot.amount - 1)
    deck, model, square = (
        setup.deck,
        unit_of(setup, state, shot.token).groups[shot.group],
        shot.square,
    )
    inches, direction = roll_scatter(purpose(shot), model.bs, dice)
    is_linked = shot.cause == Cause.GUN and model.guns[shot.gun].rerolls_hits
    if is_linked and squares_strayed(inches, direction) and not shot.flag:
        shot.amount = 1
        tell_reroll(setup, state, shot, 0, log)
        rolls_again(state, shot, 0)
        return
    for _ in range(squares_strayed(inches, direction)):
        beyond = deck.squares[square].steps[direction]
        if (
            beyond != NOWHERE
            and not is_shut(deck, state, square, direction)
            and state.ground[beyond] != Ground.DESTROYED
        ):
            square = beyond
    emit(log, EventKind.SCATTERED, inches, square)
    state.engine_disturbed |= room_at(setup, state, square) == Room.ENGINE
    _batter_corridor(setup, state, square)
    victim = occupant(state, square)
    if victim != NOWHERE:
        reveal(state, victim, log)
        is_large = shot.cause == Cause.TOWER or model.guns[shot.gun].pattern == Pattern.LARGE_BLAST
        landing = follow(
            state,
            shot,
            Step.BURST,
            setup.rulings.large_blast_models if is_large else setup.rulings.blast_models,
        )
        landing.target, landing.square = victim, square


@compiled
def burst(state: State, blast: Task) -> None:
    """Only now, with its victim declared, is it known how many models a blast can cover."""
    if is_aboard(state, blast.target):
        land_hits(state, blast, min(blast.amount, model_count(squad_of(state, blast.target))))
