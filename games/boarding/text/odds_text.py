"""What a legal action can lead to right away, in words. Percentages are exact."""

from collections.abc import Iterator

from ....rules.text.wording import those_true
from ..features.averages import (
    Modifiers,
    arm_against,
    chance_to_hit,
    chance_to_penetrate,
    chance_to_strike,
    chance_to_wound,
    chance_unsaved,
    find_modifiers,
    volley_toll,
)
from ..rules.abilities import all_have
from ..rules.actions import ActionKind, parts_of
from ..rules.codes import MAX_DICE, NO_SAVE, NOWHERE, Ability, Ammunition, Pattern, Step
from ..rules.combat.arms import blade_of
from ..rules.combat.assault import (
    foe_beside,
    hindrances,
    quickest_pursuer,
    speed_in_pursuit,
)
from ..rules.combat.blows import allows_cover, cover_from
from ..rules.combat.breaching import blows_at_a_door, square_before
from ..rules.combat.morale import is_steadfast
from ..rules.combat.tables import armour_dice, chance_on, melee_strength
from ..rules.combat.targets import loaded, shots_from
from ..rules.combat.wounding import to_cross_unhurt
from ..rules.facts import RollKind
from ..rules.house_rules import may_reroll, model_of, open_bonus, open_dice
from ..rules.records import Group, Setup, State, Weapon
from ..rules.sight import inches_between
from ..rules.spots import Spots, find_spots
from ..rules.tasks import top
from ..rules.tokens import (
    front_group,
    listing_of,
    model_count,
    put,
    side_of,
    squad_of,
    token_for,
    unit_of,
)
from .words import Names

_FIXED = {
    ActionKind.SEARCH: "1 in 6 to blow up the room, 2 in 6 for 1 point, 1 in 6 for 5",
    ActionKind.DEEP_STRIKE: "on target 1 time in 3",
    ActionKind.TELEPORT: "on target 1 time in 3",
    ActionKind.SHOOT_REACTOR: "a penetrating hit blows it up, and costs 5 points",
    ActionKind.BOOST: 'up to 24", with no shots or charge; 3+ cover if it ends 18" away',
}
_WITHOUT_POINTS = {
    ActionKind.SEARCH: "1 in 6 to blow up the room",
    ActionKind.SHOOT_REACTOR: "a penetrating hit blows it up",
}


def odds_text(setup: Setup, state: State, names: Names, action: int, squares: list[int]) -> str:
    """`squares` are those on offer for a charge."""
    kind, _, option, target = parts_of(action)
    if kind in (ActionKind.SHOOT, ActionKind.SHOOT_ALTERNATIVE):
        ammunition = Ammunition.USUAL if kind == ActionKind.SHOOT else Ammunition.ALTERNATIVE
        return _of_a_volley(
            setup, state, names, token_for(state, 1 - state.side, target), ammunition
        )
    if kind == ActionKind.WITHDRAW:
        return _of_breaking_off(setup, state, top(state).token)
    if kind == ActionKind.DEBRIS:
        return _of_debris(setup, state, top(state).token)
    is_charge = state.task_count and top(state).step == Step.CHARGE
    if is_charge and not state.tokens[top(state).token].undeclared:
        if kind == ActionKind.SQUARE:
            return _of_a_charge(setup, state, names, squares[option])
        if kind == ActionKind.OPEN:
            return _of_a_breach(setup, state, top(state).token, target)
    fixed = _FIXED | _WITHOUT_POINTS if setup.mission.goal_count else _FIXED
    return fixed.get(ActionKind(kind), "")


def _seen_at(setup: Setup, state: State, token: int, square: int) -> State:
    """As a charge would leave it, since a house rule may go by its place or its range."""
    if not setup.mission.rule_count:
        return state
    after = state.copy()
    put(after, token, square)
    after.tokens[token].revealed = True
    return after


def _of_debris(setup: Setup, state: State, token: int) -> str:
    count = open_dice(setup, state, RollKind.DEBRIS, token, 2)
    change = open_bonus(setup, state, RollKind.DEBRIS, token)
    dice = {1: "a D6", 2: "the higher of 2D6"}.get(count, f"the highest of {count}D6")
    moves = f"it moves {dice}" + f" with {change:+d}" * bool(change)
    if state.tokens[token].undeclared and setup.mission.rule_count:
        return f"{moves}, over dangerous ground"
    if (worst := to_cross_unhurt(setup, state, token) - 1) < 1:
        return f"{moves}, and no model is hurt"
    return f"{moves}, and each model is wounded on a {worst}" + " or less" * (worst > 1)


def _left_out(setup: Setup, state: State, roll: RollKind, token: int, victim: int) -> str:
    """A re-roll of only so many dice has no one chance for each of them."""
    rolls = (roll, token, victim), (RollKind.WOUND, token, victim), (RollKind.SAVE, victim, token)
    is_partial = any(0 < may_reroll(setup, state, *each, MAX_DICE) < MAX_DICE for each in rolls)
    return ", before a house rule's re-roll" * is_partial


def _chance_to_tell(
    setup: Setup,
    state: State,
    victim: int,
    weapon: Weapon,
    strength: int,
    cover: int,
    inches: float,
    rules: Modifiers,
) -> float:
    """That a hit gets through to the next model to fall, or penetrates a walker."""
    unit = unit_of(setup, state, victim)
    model = model_of(setup, state, victim, front_group(squad_of(state, victim)), Group())
    if unit.armour == 0:
        return chance_to_wound(model, weapon, strength, cover, rules)
    unsaved, strength = chance_unsaved(model, weapon.ap, cover, rules), strength + rules.penetration
    return unsaved * chance_to_penetrate(weapon, strength, unit.armour, armour_dice(weapon, inches))


def _listed(setup: Setup, state: State, victim: int, chances: Iterator[tuple[str, float]]) -> str:
    result = "to penetrate" if unit_of(setup, state, victim).armour else "to wound past its saves"
    each = dict.fromkeys(f"{chance:.0%} a {what}" for what, chance in chances)
    return f"{result}: {', '.join(each)}"


def _of_a_volley(
    setup: Setup, state: State, names: Names, victim: int, ammunition: Ammunition
) -> str:
    token = top(state).token
    unit, counter, square = (
        unit_of(setup, state, token),
        state.tokens[token],
        state.tokens[victim].square,
    )
    inches = inches_between(setup.deck, counter.square, square)
    cover = cover_from(setup, state, counter.square, square)
    rules = find_modifiers(setup, state, RollKind.HIT, token, victim, Modifiers())

    def chances() -> Iterator[tuple[str, float]]:
        for group in range(unit.group_count):
            model = model_of(setup, state, token, group, Group())
            for profile in (loaded(model, n, ammunition) for n in range(model.gun_count)):
                if shots_from(setup, state, token, group, profile, inches):
                    gun = model.guns[profile]
                    name, saved_by = (
                        names.weapons[gun.number].name,
                        cover if allows_cover(gun) else NO_SAVE,
                    )
                    tells = _chance_to_tell(
                        setup, state, victim, gun, gun.strength, saved_by, inches, rules
                    )
                    if gun.pattern == Pattern.SHOTS:
                        hits = chance_to_hit(gun, model.bs, rules)
                        yield f"shot of the {name}", hits * tells
                    else:
                        yield f"hit of the {name}", tells

    where = f'at {inches:.0f}"' + f" in {cover}+ cover" * (cover != NO_SAVE)
    each = _listed(setup, state, victim, chances())
    each += _left_out(setup, state, RollKind.HIT, token, victim)
    if unit_of(setup, state, victim).armour:
        return f"a walker {where}; {each}"
    toll = volley_toll(setup, state, token, victim, inches, counter.moved, cover, ammunition)
    models = model_count(squad_of(state, victim))
    return f"{where}, about {min(toll, models):.1f} of its {models} models; {each}"


def _of_a_charge(setup: Setup, state: State, names: Names, square: int) -> str:
    """Against the first enemy in contact."""
    task = top(state)
    state = _seen_at(setup, state, task.token, square)
    side, unit, squad = (
        side_of(task.token),
        unit_of(setup, state, task.token),
        squad_of(state, task.token),
    )
    foes = (foe_beside(setup, state, side, square, direction) for direction in range(8))
    victim = next(each for each in foes if each != NOWHERE)
    foe, theirs = unit_of(setup, state, victim), squad_of(state, victim)
    rules = find_modifiers(setup, state, RollKind.MELEE, task.token, victim, Modifiers())
    target = model_of(setup, state, victim, front_group(theirs), Group())

    def chances() -> Iterator[tuple[str, float]]:
        for group in range(unit.group_count):
            if squad.models[group]:
                model = model_of(setup, state, task.token, group, Group())
                arm = arm_against(model, blade_of(setup, unit, squad, group), foe, theirs, True)
                strength, name = melee_strength(model, arm, True), names.weapons[arm.number].name
                tells = _chance_to_tell(setup, state, victim, arm, strength, NO_SAVE, 0.0, rules)
                hits = chance_to_strike(model, arm, target, theirs, rules)
                yield f"blow of the {name}" if name else "blow", hits * tells

    cover, grenades = hindrances(setup, state, side, square)
    cover |= task.amount > 0 and setup.rulings.cover_slows_charges
    left_out = _left_out(setup, state, RollKind.MELEE, task.token, victim)
    facts = {
        _listed(setup, state, victim, chances()) + left_out: True,
        "through cover, at Initiative 1": cover
        and not all_have(unit, squad, Ability.ASSAULT_GRENADES),
        "no attack is gained": grenades,
    }
    return "; ".join(those_true(facts))


def _of_a_breach(setup: Setup, state: State, token: int, door: int) -> str:
    spots = Spots()
    find_spots(setup, state, top(state), spots)
    state = _seen_at(setup, state, token, square_before(setup, state, token, spots.reach, door))
    listing, squad = listing_of(state, token), squad_of(state, token)
    living = (group for group, count in enumerate(squad.models) if count)
    best = max(blows_at_a_door(setup, state, listing, group)[2] for group in living)
    return f"{best:.0%} for each of its best blows to break it"


def _of_breaking_off(setup: Setup, state: State, token: int) -> str:
    if (quickest := quickest_pursuer(setup, state, token)) < 0:
        return "its enemy can't pursue"
    lead = speed_in_pursuit(setup, state, token, NOWHERE) - quickest
    caught = sum(chance_on(face + lead) for face in range(1, 7)) / 6
    fate = "caught, and held in the combat" if is_steadfast(setup, state, token) else "run down"
    return f"{caught:.0%} to be {fate}"
