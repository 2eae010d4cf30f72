"""What a legal action can lead to right away, in words. Percentages are exact."""

from collections.abc import Iterator

from ....rules.text.wording import those_true
from ..features.averages import (
    arm_against,
    chance_to_penetrate,
    chance_to_strike,
    chance_to_wound,
    volley_toll,
    with_reroll,
)
from ..rules.abilities import all_have
from ..rules.actions import ActionKind, parts_of
from ..rules.codes import NO_SAVE, NOWHERE, Ability, Ammunition, Pattern, Step
from ..rules.combat.assault import (
    best_initiative,
    foe_beside,
    hindrances,
    quickest_pursuer,
)
from ..rules.combat.blows import allows_cover, cover_from
from ..rules.combat.breaching import blows_at_a_door
from ..rules.combat.morale import is_steadfast
from ..rules.combat.tables import armour_dice, best_save, chance_on, melee_strength, to_hit
from ..rules.combat.targets import loaded, shots_from
from ..rules.records import Setup, State, Weapon
from ..rules.sight import inches_between
from ..rules.tasks import top
from ..rules.tokens import (
    front_group,
    listing_of,
    model_count,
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
    ActionKind.DEBRIS: "it moves the higher of 2D6, and each model is wounded on a 1",
    ActionKind.SHOOT_REACTOR: "a penetrating hit blows it up, and costs 5 points",
    ActionKind.BOOST: 'up to 24", with no shots or charge; 3+ cover if it ends 18" away',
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
    is_charge = state.task_count and top(state).step == Step.CHARGE
    if is_charge and not state.tokens[top(state).token].undeclared:
        if kind == ActionKind.SQUARE:
            return _of_a_charge(setup, state, names, squares[option])
        if kind == ActionKind.OPEN:
            return _of_a_breach(setup, state, top(state).token)
    return _FIXED.get(ActionKind(kind), "")


def _chance_to_tell(
    setup: Setup,
    state: State,
    victim: int,
    weapon: Weapon,
    strength: int,
    cover: int,
    inches: float,
) -> float:
    """That a hit gets through to the next model to fall, or penetrates a walker."""
    unit = unit_of(setup, state, victim)
    model = unit.groups[front_group(squad_of(state, victim))]
    if unit.armour == 0:
        return chance_to_wound(model, weapon, strength, cover)
    unsaved = 1 - chance_on(best_save(model, weapon.ap, cover))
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

    def chances() -> Iterator[tuple[str, float]]:
        for group, model in enumerate(unit.groups[: unit.group_count]):
            for profile in (loaded(model, n, ammunition) for n in range(model.gun_count)):
                if shots_from(setup, state, token, group, profile, inches):
                    gun = model.guns[profile]
                    name, saved_by = (
                        names.weapons[gun.number].name,
                        cover if allows_cover(gun) else NO_SAVE,
                    )
                    tells = _chance_to_tell(
                        setup, state, victim, gun, gun.strength, saved_by, inches
                    )
                    if gun.pattern == Pattern.SHOTS:
                        hits = with_reroll(chance_on(to_hit(model.bs)), gun.rerolls_hits)
                        yield f"shot of the {name}", hits * tells
                    else:
                        yield f"hit of the {name}", tells

    where = f'at {inches:.0f}"' + f" in {cover}+ cover" * (cover != NO_SAVE)
    each = _listed(setup, state, victim, chances())
    if unit_of(setup, state, victim).armour:
        return f"a walker {where}; {each}"
    toll = volley_toll(setup, state, token, victim, inches, counter.moved, cover, ammunition)
    models = model_count(squad_of(state, victim))
    return f"{where}, about {min(toll, models):.1f} of its {models} models; {each}"


def _of_a_charge(setup: Setup, state: State, names: Names, square: int) -> str:
    """Against the first enemy in contact."""
    task = top(state)
    side, unit, squad = (
        side_of(task.token),
        unit_of(setup, state, task.token),
        squad_of(state, task.token),
    )
    foes = (foe_beside(setup, state, side, square, direction) for direction in range(8))
    victim = next(each for each in foes if each != NOWHERE)
    foe, theirs = unit_of(setup, state, victim), squad_of(state, victim)

    def chances() -> Iterator[tuple[str, float]]:
        for group, model in enumerate(unit.groups[: unit.group_count]):
            if squad.models[group]:
                arm = arm_against(setup, unit, squad, group, foe, theirs, True)
                strength, name = melee_strength(model, arm, True), names.weapons[arm.number].name
                tells = _chance_to_tell(setup, state, victim, arm, strength, NO_SAVE, 0.0)
                hits = chance_to_strike(model, arm, foe, theirs)
                yield f"blow of the {name}" if name else "blow", hits * tells

    cover, grenades = hindrances(setup, state, side, square)
    cover |= task.amount > 0 and setup.rulings.cover_slows_charges
    facts = {
        _listed(setup, state, victim, chances()): True,
        "through cover, at Initiative 1": cover
        and not all_have(unit, squad, Ability.ASSAULT_GRENADES),
        "no attack is gained": grenades,
    }
    return "; ".join(those_true(facts))


def _of_a_breach(setup: Setup, state: State, token: int) -> str:
    listing, squad = listing_of(state, token), squad_of(state, token)
    living = (group for group, count in enumerate(squad.models) if count)
    best = max(blows_at_a_door(setup, state, listing, group)[2] for group in living)
    return f"{best:.0%} for each of its best blows to break it"


def _of_breaking_off(setup: Setup, state: State, token: int) -> str:
    if (quickest := quickest_pursuer(setup, state, token)) < 0:
        return "its enemy can't pursue"
    lead = best_initiative(setup, state, token) - quickest
    caught = sum(chance_on(face + lead) for face in range(1, 7)) / 6
    fate = "caught, and held in the combat" if is_steadfast(setup, state, token) else "run down"
    return f"{caught:.0%} to be {fate}"
