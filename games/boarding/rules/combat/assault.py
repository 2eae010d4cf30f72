"""Close combat: contact, blows in Initiative order, and who breaks."""

from .....rules.core import Dice, Log, compiled, emit, successes, total
from ..abilities import all_have, any_has
from ..codes import (
    MAX_AMOUNT,
    MAX_DICE,
    MAX_STAT,
    NOWHERE,
    TOKENS,
    Ability,
    Cause,
    EventKind,
    Fate,
    Ground,
    Room,
    Side,
    Step,
)
from ..records import Setup, State, Task
from ..sight import in_contact
from ..tasks import push
from ..tokens import front_group, is_aboard, room_at, side_of, squad_of, unit_of, who
from .arms import (
    GRENADES,
    blade_of,
    chance_to_score,
    strikes_at,
    to_hit_with_grenades,
    uses_grenades,
)
from .blows import weapon_of
from .casualties import remove
from .morale import is_fearless, is_steadfast
from .tables import IMPOSSIBLE, melee_strength, to_hit_in_melee, to_wound_with
from .targets import in_the_front
from .wounding import land_hits, purpose, rolls_again, take_a_handful, tell_reroll

CHARGE_DISTANCE = 6


@compiled
def foe_beside(setup: Setup, state: State, side: int, square: int, direction: int) -> int:
    """A revealed enemy in contact with a square. A blip can't be charged."""
    other = in_contact(setup.deck, state, square, direction)
    return (
        other
        if other != NOWHERE and side_of(other) != side and state.tokens[other].revealed
        else NOWHERE
    )


@compiled
def touches_foe(setup: Setup, state: State, side: int, square: int) -> bool:
    for direction in range(8):
        if foe_beside(setup, state, side, square, direction) != NOWHERE:
            return True
    return False


@compiled
def gives_cover(setup: Setup, state: State, square: int) -> bool:
    return setup.deck.squares[square].cover or state.ground[square] == Ground.DAMAGED


@compiled
def _is_tied_up(setup: Setup, state: State, token: int) -> bool:
    """In a combat from an earlier turn, a unit gains nothing from its cover or its grenades."""
    for direction in range(8 if squad_of(state, token).engaged else 0):
        foe = opponent_beside(setup, state, side_of(token), state.tokens[token].square, direction)
        if foe != NOWHERE and not squad_of(state, foe).charged:
            return True
    return False


@compiled
def hindrances(setup: Setup, state: State, side: int, square: int) -> tuple[bool, bool]:
    """Whether a charge that ends on a square meets cover, and defensive grenades."""
    cover = grenades = False
    for direction in range(8):
        foe = foe_beside(setup, state, side, square, direction)
        if foe != NOWHERE and not _is_tied_up(setup, state, foe):
            unit, squad = unit_of(setup, state, foe), squad_of(state, foe)
            cover |= gives_cover(setup, state, state.tokens[foe].square)
            grenades |= any_has(unit, squad, Ability.DEFENSIVE_GRENADES)
    return cover and setup.rulings.cover_slows_charges, grenades


@compiled
def engage(setup: Setup, state: State, contact: Task, log: Log) -> None:
    """A charge draws in every enemy that it touches, even one that was falling back. `flag` marks
    one that came through debris."""
    token = contact.token
    square, squad = state.tokens[token].square, squad_of(state, token)
    if not (is_aboard(state, token) and touches_foe(setup, state, side_of(token), square)):
        return
    cover, squad.dazed = hindrances(setup, state, side_of(token), square)
    squad.slowed, squad.engaged, squad.charged = cover or contact.flag, True, True
    emit(log, EventKind.CHARGED, who(state, token), square)
    _tell_of_the_charge(setup, state, token, log)
    for direction in range(8):
        foe = foe_beside(setup, state, side_of(token), square, direction)
        if foe != NOWHERE:
            squad_of(state, foe).engaged, squad_of(state, foe).falling_back = True, False


@compiled
def _tell_of_the_charge(setup: Setup, state: State, token: int, log: Log) -> None:
    unit, squad, name = unit_of(setup, state, token), squad_of(state, token), who(state, token)
    if state.tokens[token].ran:
        emit(log, EventKind.ABILITY, name, Ability.FLEET, Step.CONTACT)
    if any_has(unit, squad, Ability.FURIOUS_CHARGE):
        emit(log, EventKind.ABILITY, name, Ability.FURIOUS_CHARGE, Step.CONTACT)
    if squad.slowed and all_have(unit, squad, Ability.ASSAULT_GRENADES):
        emit(log, EventKind.ABILITY, name, Ability.ASSAULT_GRENADES, Step.CONTACT)
    elif squad.slowed:
        emit(log, EventKind.SLOWED, name)
    if squad.dazed:
        emit(log, EventKind.ABILITY, name, Ability.DEFENSIVE_GRENADES, Step.CONTACT)


@compiled
def is_fighting(state: State, token: int) -> bool:
    return (
        is_aboard(state, token) and state.tokens[token].revealed and squad_of(state, token).engaged
    )


@compiled
def opponent_beside(setup: Setup, state: State, side: int, square: int, direction: int) -> int:
    foe = foe_beside(setup, state, side, square, direction)
    return foe if foe != NOWHERE and is_fighting(state, foe) else NOWHERE


@compiled
def can_hurt(setup: Setup, state: State, token: int, group: int, foe: int) -> bool:
    unit, target = unit_of(setup, state, token), unit_of(setup, state, foe)
    squad, theirs = squad_of(state, token), squad_of(state, foe)
    model, blade = unit.groups[group], blade_of(setup, unit, squad, group)
    if uses_grenades(model, blade, squad.charged, target, theirs):
        return True
    if target.armour:
        return chance_to_score(model, blade, squad.charged, target.armour) > 0
    strength = melee_strength(model, blade, squad.charged)
    return (
        to_wound_with(blade, strength, target.groups[front_group(theirs)].toughness) != IMPOSSIBLE
    )


@compiled
def victim_for(setup: Setup, state: State, token: int, group: int, square: int) -> int:
    """The first enemy in contact, clockwise from north, that a group can hurt."""
    for direction in range(8):
        foe = opponent_beside(setup, state, side_of(token), square, direction)
        if foe != NOWHERE and can_hurt(setup, state, token, group, foe):
            return foe
    return NOWHERE


@compiled
def is_helpless(setup: Setup, state: State, token: int) -> bool:
    """Whether a unit in a combat can't hurt anyone in it, and so may fall back."""
    squad = squad_of(state, token)
    for group in range(unit_of(setup, state, token).group_count):
        if (
            squad.models[group]
            and victim_for(setup, state, token, group, state.tokens[token].square) != NOWHERE
        ):
            return False
    return not is_fearless(setup, state, token)


@compiled
def release_the_unopposed(setup: Setup, state: State) -> None:
    for token in range(2 * TOKENS):
        if is_fighting(state, token):
            opposed = False
            for direction in range(8):
                opposed |= (
                    opponent_beside(
                        setup, state, side_of(token), state.tokens[token].square, direction
                    )
                    != NOWHERE
                )
            squad_of(state, token).engaged = opposed


@compiled
def _join(setup: Setup, state: State, token: int, combat: int) -> None:
    squad, square = squad_of(state, token), state.tokens[token].square
    squad.combat, squad.fought_at = combat, square
    state.engine_disturbed |= room_at(setup, state, square) == Room.ENGINE
    for direction in range(8):
        foe = opponent_beside(setup, state, side_of(token), square, direction)
        if foe != NOWHERE and squad_of(state, foe).combat == 0:
            _join(setup, state, foe, combat)


@compiled
def start_combats(setup: Setup, state: State) -> None:
    """Units in contact form one combat."""
    release_the_unopposed(setup, state)
    state.initiative = 0
    for token in range(2 * TOKENS):
        if is_fighting(state, token) and squad_of(state, token).combat == 0:
            _join(setup, state, token, token + 1)
            state.initiative = MAX_STAT + 1


@compiled
def next_blows(setup: Setup, state: State) -> bool:
    """Take up the next group's attacks, highest Initiative first. False once all have struck."""
    while True:
        for token in range(2 * TOKENS):
            if (
                state.tokens[token].revealed
                and squad_of(state, token).combat
                and _strike(setup, state, token)
            ):
                return True
        if state.initiative == 0:
            return False
        state.initiative -= 1
        for token in range(2 * TOKENS):
            if is_fighting(state, token):
                _ready_strikers(setup, state, token)


@compiled
def _ready_strikers(setup: Setup, state: State, token: int) -> None:
    unit, squad = unit_of(setup, state, token), squad_of(state, token)
    for group in range(unit.group_count):
        if strikes_at(setup, unit, squad, group) == state.initiative:
            squad.strikers[group] = in_the_front(setup, state, token, group)


@compiled
def _strike(setup: Setup, state: State, token: int) -> bool:
    unit, squad = unit_of(setup, state, token), squad_of(state, token)
    for group in range(unit.group_count):
        if squad.strikers[group]:
            strikers, squad.strikers[group] = squad.strikers[group], 0
            victim = victim_for(setup, state, token, group, squad.fought_at)
            if victim == NOWHERE:
                continue
            model, foe = unit.groups[group], unit_of(setup, state, victim)
            blade = blade_of(setup, unit, squad, group)
            grenades = uses_grenades(model, blade, squad.charged, foe, squad_of(state, victim))
            each = 1 if grenades else model.attacks + (squad.charged and not squad.dazed)
            if each:
                blows = push(state, Step.MELEE_ROLL, token, victim, strikers * each)
                blows.cause, blows.group, blows.gun = Cause.MELEE, group, GRENADES * grenades
                return True
    return False


@compiled
def roll_melee(setup: Setup, state: State, blows: Task, dice: Dice, log: Log) -> None:
    take_a_handful(state, blows)
    model = unit_of(setup, state, blows.token).groups[blows.group]
    foe, theirs = unit_of(setup, state, blows.target), squad_of(state, blows.target)
    if blows.gun == GRENADES:
        needed = to_hit_with_grenades(model, foe, theirs)
    else:
        needed = to_hit_in_melee(model.ws, foe.groups[front_group(theirs)].ws)
    hits, name = successes(dice, purpose(blows), blows.amount, 6, needed), who(state, blows.token)
    if blows.flag:
        tell_reroll(setup, state, blows, hits, log)
    else:
        emit(log, EventKind.HITS, name, blows.group, -1 - blows.gun, blows.amount, hits)
    if not (weapon_of(setup, state, blows).rerolls_hits and rolls_again(state, blows, hits)):
        land_hits(state, blows, blows.spent + hits)


@compiled
def judge_combats(state: State, log: Log) -> None:
    """The side that took more wounds in a combat has lost it by the difference."""
    for first in range(2 * TOKENS):
        if state.tokens[first].revealed and squad_of(state, first).combat == first + 1:
            attackers = defenders = 0
            for place, squad in enumerate(state.squads):
                if squad.combat == first + 1:
                    attackers += squad.suffered * (side_of(place) == Side.ATTACKER)
                    defenders += squad.suffered * (side_of(place) == Side.DEFENDER)
            emit(log, EventKind.COMBAT, attackers, defenders, squad_of(state, first).fought_at)
            for place, squad in enumerate(state.squads):
                if squad.combat == first + 1:
                    deficit = (
                        attackers - defenders
                        if side_of(place) == Side.ATTACKER
                        else defenders - attackers
                    )
                    squad.beaten_by = max(0, min(MAX_AMOUNT, deficit)) if squad.engaged else 0
                    squad.combat = squad.fought_at = squad.suffered = squad.losses = 0
                    squad.charged = squad.slowed = squad.dazed = False


@compiled
def next_loser(setup: Setup, state: State) -> bool:
    """A beaten unit tests its morale, or if fearless takes the difference as wounds."""
    release_the_unopposed(setup, state)
    for token in range(2 * TOKENS):
        if state.tokens[token].revealed and squad_of(state, token).beaten_by:
            squad = squad_of(state, token)
            deficit, squad.beaten_by = squad.beaten_by, 0
            if squad.engaged and not is_fearless(setup, state, token):
                push(state, Step.MORALE_ROLL, token, amount=deficit)
                return True
            if squad.engaged and unit_of(setup, state, token).armour == 0:
                _stand_and_bleed(state, token, deficit)
                return True
    return False


@compiled
def _stand_and_bleed(state: State, token: int, deficit: int) -> None:
    if deficit:
        push(state, Step.SAVE_ROLL, token, token, min(MAX_DICE, deficit)).cause = Cause.NO_RETREAT


@compiled
def best_initiative(setup: Setup, state: State, token: int) -> int:
    unit, squad, best = unit_of(setup, state, token), squad_of(state, token), 0
    for group in range(unit.group_count):
        best = max(best, unit.groups[group].initiative if squad.models[group] else 0)
    return best


@compiled
def quickest_pursuer(setup: Setup, state: State, token: int) -> int:
    """The best Initiative of the enemies in contact, or -1 if those can none of them pursue."""
    quickest, is_burdened = 0, False
    for direction in range(8):
        foe = opponent_beside(setup, state, side_of(token), state.tokens[token].square, direction)
        if foe == NOWHERE:
            continue
        if any_has(unit_of(setup, state, foe), squad_of(state, foe), Ability.NO_PURSUIT):
            is_burdened = True
        else:
            quickest = max(quickest, best_initiative(setup, state, foe))
    return -1 if is_burdened and quickest == 0 else quickest


@compiled
def roll_sweep(setup: Setup, state: State, task: Task, dice: Dice, log: Log) -> None:
    """D6 and Initiative each, the broken unit first. The quickest winner catches it on a tie.

    A steadfast unit that is caught fights on, and takes `amount` wounds as a fearless one would.
    """
    token, quickest = task.token, quickest_pursuer(setup, state, task.token)
    if quickest < 0:
        emit(log, EventKind.ABILITY, who(state, token), Ability.NO_PURSUIT, task.step)
        push(state, Step.FALL_BACK_ROLL, token)
        return
    flight = total(dice, purpose(task), 1, 6) + best_initiative(setup, state, token)
    pursuit = total(dice, purpose(task), 1, 6) + quickest
    emit(log, EventKind.SWEEP, who(state, token), flight, pursuit)
    if pursuit < flight:
        push(state, Step.FALL_BACK_ROLL, token)
    elif is_steadfast(setup, state, token):
        emit(log, EventKind.ABILITY, who(state, token), Ability.STEADFAST, task.step)
        _stand_and_bleed(state, token, task.amount)
    else:
        remove(setup, state, token, Fate.SWEPT, log)
