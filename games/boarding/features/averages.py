"""Quick averages of what an attack will do, for the script, the observation and the odds."""

from ....rules.core import compiled
from ..rules.abilities import any_has
from ..rules.codes import NO_SAVE, Ability, Ammunition, Pattern
from ..rules.combat.arms import blade_of, to_hit_with_grenades, uses_grenades
from ..rules.combat.blows import allows_cover
from ..rules.combat.tables import (
    IGNORES_ARMOUR,
    armour_dice,
    best_save,
    chance_on,
    chance_to_reach,
    is_linked_template,
    kills_outright,
    melee_strength,
    rerolls_wounds,
    to_hit,
    to_hit_in_melee,
    to_ignore,
    to_wound_with,
)
from ..rules.combat.targets import in_the_front, is_relentless, loaded, shots_each
from ..rules.records import Group, Setup, Squad, State, Unit, Weapon
from ..rules.tokens import front_group, is_aboard, model_count, squad_of, unit_of

WRECKS = 0.4  # of a walker, as what a penetrating hit takes on average
MELTA_DIE = 3  # about what it adds
BLAST_LANDS = 0.5
NEAR, FAR = 9.0, 20.0  # inches that stand for short and long range
CHARGE_REACH = 10  # inches' walk to an enemy that a charge can end beside
ENEMY_REACH = 16  # from which one could move and charge


@compiled
def with_reroll(chance: float, rerolls: bool) -> float:
    return chance * (2.0 - chance) if rerolls else chance


@compiled
def chance_to_wound(model: Group, weapon: Weapon, strength: int, cover: int) -> float:
    """That a hit wounds, and is neither saved nor ignored. This is exact."""
    wounds = chance_on(to_wound_with(weapon, strength, model.toughness))
    tries = 2.0 - wounds if rerolls_wounds(weapon, strength, model.toughness) else 1.0
    felt = 1.0 - chance_on(best_save(model, weapon.ap, cover))
    if model.feel_no_pain:
        felt *= 1.0 - chance_on(to_ignore(model, strength, weapon.ap))
    if not weapon.rending:
        return tries * wounds * felt
    rent = 1.0 - chance_on(best_save(model, min(weapon.ap, IGNORES_ARMOUR), cover))
    return tries * ((wounds - 1 / 6) * felt + rent / 6)


@compiled
def chance_to_penetrate(weapon: Weapon, strength: int, armour: int, count: int) -> float:
    """With so many dice. This is exact."""
    chance = chance_to_reach(armour + 1 - strength, count, weapon.rending)
    if is_linked_template(weapon):
        chance *= 2.0 - chance_to_reach(armour - strength, count, weapon.rending)
    return chance


@compiled
def _toll_of_hit(
    foe: Unit, model: Group, weapon: Weapon, strength: int, cover: int, inches: float
) -> float:
    """The models that one hit removes on average."""
    if foe.armour == 0:
        each = 1.0 if kills_outright(strength, model) else 1.0 / max(1, model.wounds)
        return chance_to_wound(model, weapon, strength, cover) * each
    count = armour_dice(weapon, inches)
    if weapon.melta and count == 2:
        strength, count = strength + MELTA_DIE, 1
    unsaved = 1.0 - chance_on(best_save(model, weapon.ap, cover))
    return unsaved * WRECKS * chance_to_penetrate(weapon, strength, foe.armour, count)


@compiled
def _hits_per_shot(setup: Setup, gun: Weapon, bs: int, models: int) -> float:
    if gun.pattern == Pattern.SHOTS:
        return with_reroll(chance_on(to_hit(bs)), gun.rerolls_hits)
    if gun.pattern == Pattern.TEMPLATE:
        return 3.5
    most = (
        setup.rulings.blast_models
        if gun.pattern == Pattern.BLAST
        else setup.rulings.large_blast_models
    )
    return with_reroll(BLAST_LANDS, gun.rerolls_hits) * min(most, models)


@compiled
def volley_toll(
    setup: Setup,
    state: State,
    token: int,
    victim: int,
    inches: float,
    has_moved: bool,
    cover: int,
    ammunition: Ammunition,
) -> float:
    """The models that a volley removes on average, if there were enough of them."""
    unit, squad, toll = unit_of(setup, state, token), squad_of(state, token), 0.0
    foe, theirs = unit_of(setup, state, victim), squad_of(state, victim)
    models, model = model_count(theirs), foe.groups[front_group(theirs)]
    for place in range(unit.group_count):
        group = unit.groups[place]
        count = (
            in_the_front(setup, state, token, place)
            if is_aboard(state, token)
            else squad.models[place]
        )
        for number in range(squad.weapons_lost, group.gun_count if count else 0):
            gun = group.guns[loaded(group, number, ammunition)]
            shots = count * shots_each(gun, inches, has_moved and not is_relentless(unit, place))
            if shots:
                saved_by = cover if allows_cover(gun) else NO_SAVE
                each = _toll_of_hit(foe, model, gun, gun.strength, saved_by, inches)
                toll += shots * _hits_per_shot(setup, gun, group.bs, models) * each
    return toll


@compiled
def shooting_toll(
    setup: Setup, state: State, token: int, victim: int, inches: float, has_moved: bool, cover: int
) -> float:
    """With the better of its guns' profiles."""
    best = 0.0
    for choice in range(1 + unit_of(setup, state, token).has_alternatives):
        toll = volley_toll(
            setup, state, token, victim, inches, has_moved, cover, Ammunition(choice)
        )
        best = max(best, toll)
    return best


@compiled
def arm_against(
    setup: Setup, unit: Unit, squad: Squad, group: int, foe: Unit, theirs: Squad, charging: bool
) -> Weapon:
    model, blade = unit.groups[group], blade_of(setup, unit, squad, group)
    return model.grenades if uses_grenades(model, blade, charging, foe, theirs) else blade


@compiled
def chance_to_strike(model: Group, arm: Weapon, foe: Unit, theirs: Squad) -> float:
    """That a blow hits. This is exact."""
    if arm.grenade:
        needed = to_hit_with_grenades(model, foe, theirs)
    else:
        needed = to_hit_in_melee(model.ws, foe.groups[front_group(theirs)].ws)
    return with_reroll(chance_on(needed), arm.rerolls_hits)


@compiled
def melee_toll(setup: Setup, state: State, token: int, victim: int, charging: bool) -> float:
    unit, squad, toll = unit_of(setup, state, token), squad_of(state, token), 0.0
    foe, theirs = unit_of(setup, state, victim), squad_of(state, victim)
    model = foe.groups[front_group(theirs)]
    bonus = charging and not any_has(foe, theirs, Ability.DEFENSIVE_GRENADES)
    for place in range(unit.group_count):
        if squad.models[place]:
            group, arm = (
                unit.groups[place],
                arm_against(setup, unit, squad, place, foe, theirs, charging),
            )
            attacks = squad.models[place] * (1 if arm.grenade else group.attacks + bonus)
            each = _toll_of_hit(foe, model, arm, melee_strength(group, arm, charging), NO_SAVE, 0.0)
            toll += attacks * chance_to_strike(group, arm, foe, theirs) * each
    return toll
